// Compiles dist/ljos, and with `--all` a binary for each platform. Benchmarks import `compile`, so that their
// baselines are built exactly as the product is.
import { parseArgs } from "node:util";

export const PLATFORMS = [
  "linux-x64",
  "linux-arm64",
  "linux-x64-musl",
  "linux-arm64-musl",
  "darwin-x64",
  "darwin-arm64",
] as const;

const ENTRY = `${import.meta.dir}/src/main.ts`;
const DIST = `${import.meta.dir}/dist`;

/** Compiles one entry point into a native executable. For another platform, Bun fetches its runtime once. */
export async function compile(entry: string, outfile: string, platform?: (typeof PLATFORMS)[number]): Promise<void> {
  await Bun.build({
    entrypoints: [entry],
    format: "esm",
    minify: true,
    bytecode: true,
    // Without splitting, the built-in modules of lazy code are hoisted to the top and the hook pays for them.
    splitting: true,
    compile: {
      outfile,
      ...(platform && { target: `bun-${platform}` }),
      // Otherwise the binary would run the preload script of whichever repository it is started in.
      autoloadDotenv: false,
      autoloadBunfig: false,
      // The hook and `vote` are over before compiled code could pay off. Every other command turns this back.
      jitPolicy: 100,
    },
  });
}

/** Writes `ljos-PLATFORM` for each platform, and `SHA256SUMS` in the form that `sha256sum -c` reads. */
export async function compileAll(folder: string): Promise<void> {
  let sums = "";
  for (const platform of PLATFORMS) {
    const name = `ljos-${platform}`;
    await compile(ENTRY, `${folder}/${name}`, platform);
    sums += `${Bun.SHA256.hash(await Bun.file(`${folder}/${name}`).bytes(), "hex")}  ${name}\n`;
    console.error(`Built ${folder}/${name}`);
  }
  await Bun.write(`${folder}/SHA256SUMS`, sums);
}

if (import.meta.main) {
  const { all } = parseArgs({ options: { all: { type: "boolean" } } }).values;
  await compile(ENTRY, `${DIST}/ljos`);
  if (all) await compileAll(DIST);
}
