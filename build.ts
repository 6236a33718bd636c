// Compiles dist/ljos. Benchmarks import `compile`, so that their baselines are built exactly as the product is.

/** Compiles one entry point into a native executable. */
export async function compile(entry: string, outfile: string): Promise<void> {
  await Bun.build({
    entrypoints: [entry],
    format: "esm",
    minify: true,
    bytecode: true,
    // Without splitting, the built-in modules of lazy code are hoisted to the top and the hook pays for them.
    splitting: true,
    // Otherwise the binary would run the preload script of whichever repository it is started in.
    compile: { outfile, autoloadDotenv: false, autoloadBunfig: false },
  });
}

if (import.meta.main) await compile(`${import.meta.dir}/src/main.ts`, `${import.meta.dir}/dist/ljos`);
