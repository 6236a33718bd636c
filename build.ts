// Compiles dist/ljos, and with `--all` a binary for each platform. Benchmarks import `compile`, so that their
// baselines are built exactly as the product is.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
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

interface Options {
  /** For another platform, Bun fetches its runtime once. */
  platform?: (typeof PLATFORMS)[number];
  /** Files from `withProfile`. */
  bytecodeOrder?: string[];
}

/** Compiles one entry point into a native executable. */
export async function compile(
  entry: string,
  outfile: string,
  { platform, bytecodeOrder }: Options = {},
): Promise<void> {
  await Bun.build({
    entrypoints: [entry],
    format: "esm",
    minify: true,
    bytecode: true,
    // Without splitting, the built-in modules of lazy code are hoisted to the top and the hook pays for them.
    splitting: true,
    compile: {
      outfile,
      bytecodeOrder,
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
export async function compileAll(folder: string, bytecodeOrder?: string[]): Promise<void> {
  let sums = "";
  for (const platform of PLATFORMS) {
    const name = `ljos-${platform}`;
    await compile(ENTRY, `${folder}/${name}`, { platform, bytecodeOrder });
    sums += `${Bun.SHA256.hash(await Bun.file(`${folder}/${name}`).bytes(), "hex")}  ${name}\n`;
    console.error(`Built ${folder}/${name}`);
  }
  await Bun.write(`${folder}/SHA256SUMS`, sums);
}

/**
 * Runs a first build's hook and `vote` in a throwaway home, and gives `use` the order in which they needed their code.
 * Laid out in that order, a binary touches fewer pages as it starts.
 */
async function withProfile(use: (bytecodeOrder: string[]) => Promise<void>): Promise<void> {
  const home = mkdtempSync(`${tmpdir()}/ljos-build-`);
  try {
    await compile(ENTRY, `${DIST}/ljos`);
    const run = (args: string[], order: string, command = ""): string => {
      const call = { hook_event_name: "PreToolUse", session_id: "s", tool_name: "Bash", tool_input: { command } };
      const env = { HOME: home, XDG_RUNTIME_DIR: home, USER: "build", BUN_BYTECODE_ORDER_OUT: `${home}/${order}` };
      const result = Bun.spawnSync([`${DIST}/ljos`, ...args], {
        cwd: home,
        env,
        stdin: Buffer.from(JSON.stringify(call)),
      });
      if (!result.success) throw new Error(`The new binary failed on \`ljos ${args[0]}\`: ${result.stderr}`);
      return result.stdout.toString().trim();
    };
    run(["hook"], "unused", "ljos seat");
    const vote = ["vote", run(["file", "Ready?"], "unused"), "--for", "yes", "--why", "Yes."];
    run(["hook"], "idle", "ls");
    run(["hook"], "record", `ljos ${vote.join(" ")}`);
    run(vote, "vote");
    await use(["idle", "record", "vote"].map((order) => `${home}/${order}`));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

if (import.meta.main) {
  const { all } = parseArgs({ options: { all: { type: "boolean" } } }).values;
  await withProfile(async (bytecodeOrder) => {
    await compile(ENTRY, `${DIST}/ljos`, { bytecodeOrder });
    if (all) await compileAll(DIST, bytecodeOrder);
  });
}
