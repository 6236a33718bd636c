// The real programs that tests run, installed on first use into $LJOS_TEST_TOOLS, else .cache/tools.
//
//   const tmux = tool("tmux");
//   test.skipIf(!tmux)("…", () => { box.link("tmux", tmux); … });
import { Database } from "bun:sqlite";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { ROOT } from "./sandbox.ts";

const CACHE = resolve(process.env.LJOS_TEST_TOOLS || join(ROOT, ".cache/tools"));
const INSTALL_MS = 600_000;

const platform = `${process.platform}-${process.arch}`;
const cpu = process.arch === "arm64" ? "aarch64" : "x86_64";
const triple = `${cpu}-${process.platform === "darwin" ? "apple-darwin" : "unknown-linux-musl"}`;

/** Install scripts write into the real home, so none runs, and `file` is the program in the platform's package. */
export const PINNED = {
  claude: {
    from: "@anthropic-ai/claude-code",
    version: "2.1.358",
    file: `@anthropic-ai/claude-code-${platform}/claude`,
  },
  grok: { from: "@xai-official/grok", version: "1.0.41", file: `@xai-official/grok-${platform}/bin/grok` },
  codex: { from: "@openai/codex", version: "0.177.3", file: `@openai/codex-${platform}/vendor/${triple}/bin/codex` },
  gemini: { from: "@google/gemini-cli", version: "0.72.0", file: "@google/gemini-cli/bundle/gemini.js" },
  opencode: { from: "opencode-ai", version: "1.19.5", file: `opencode-${platform}/bin/opencode` },
};

/** Package names, where they are not the program's; null where that source has no such package. */
const PACKAGES: Record<string, { conda?: string | null; debian?: string | null }> = {
  chromium: { conda: null },
  zellij: { debian: null },
  actionlint: { debian: null },
  rg: { conda: "ripgrep", debian: "ripgrep" },
};

const found = new Map<string, string | undefined>();

/**
 * The path of a pinned harness, or of any system program. When it cannot be had this says why and gives nothing, so
 * that the test skips; in CI it throws. Call it outside a test, since an install can outlast a test's timeout.
 */
export function tool(name: string): string | undefined {
  if (found.has(name)) return found.get(name);
  try {
    found.set(name, name in PINNED ? pinnedProgram(name as keyof typeof PINNED) : systemProgram(name));
  } catch (error) {
    const message = `${name} cannot be installed: ${(error as Error).message}`;
    if (process.env.CI) throw new Error(message);
    console.warn(`Skipping the tests that need it: ${message}`);
    found.set(name, undefined);
  }
  return found.get(name);
}

function pinnedProgram(name: keyof typeof PINNED) {
  const { from, version, file } = PINNED[name];
  return cached(`${name}-${version}`, `node_modules/${file}`, (dir, path) => {
    run(["npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", `${from}@${version}`]);
    if (existsSync(`${path}.br`))
      writeFileSync(path, brotliDecompressSync(readFileSync(`${path}.br`)), { mode: 0o755 });
  });
}

function systemProgram(name: string) {
  const own = Bun.which(name);
  if (own) return own;
  const { conda = name, debian = name } = PACKAGES[name] ?? {};
  const causes = ["it is not on the PATH"];
  if (conda) {
    try {
      return cached(name, `bin/${name}`, (dir) => {
        const channel = ["--override-channels", "-c", "conda-forge"];
        run(["micromamba", "create", "-y", "-q", "-r", join(CACHE, "mamba"), "-p", dir, ...channel, conda]);
      });
    } catch (error) {
      causes.push((error as Error).message);
    }
  }
  if (debian && process.getuid?.() === 0 && Bun.which("apt-get")) {
    locked("apt", () => {
      if (Bun.which(name)) return;
      run(["apt-get", "update", "-qq"]);
      run(["apt-get", "install", "-y", "-qq", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=300", debian]);
    });
  }
  const installed = Bun.which(name);
  if (!installed) throw new Error(causes.join("; "));
  return installed;
}

/** Installs into a folder of the cache, unless that was done to the end before. */
function cached(folder: string, file: string, install: (dir: string, path: string) => void) {
  const dir = join(CACHE, folder);
  const path = join(dir, file);
  const complete = join(dir, ".complete");
  if (existsSync(complete)) return path;
  locked(folder, () => {
    if (existsSync(complete)) return;
    console.warn(`Installing ${folder} into ${CACHE}`);
    rmSync(dir, { recursive: true, force: true });
    install(dir, path);
    if (!existsSync(path)) throw new Error(`its package has no ${file}`);
    writeFileSync(complete, "");
  });
  return path;
}

/** SQLite's file lock waits its turn, and is released when its holder dies. */
function locked(name: string, work: () => void) {
  mkdirSync(CACHE, { recursive: true });
  using lock = new Database(join(CACHE, `${name}.lock`));
  lock.run(`PRAGMA busy_timeout = ${INSTALL_MS}`);
  lock.transaction(work).exclusive();
}

function run(argv: string[]) {
  if (!Bun.which(argv[0])) throw new Error(`there is no ${argv[0]}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const { success, stderr } = Bun.spawnSync(argv, { cwd: CACHE, env, timeout: INSTALL_MS });
  if (!success) throw new Error(`${argv[0]} ${argv[1]} failed: ${stderr.toString().trim().slice(-500)}`);
}
