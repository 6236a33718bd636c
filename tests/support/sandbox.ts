// The one way that tests, benchmarks and stress runs start ljos or a harness: a throwaway home, an environment built
// from nothing, and a PATH that holds only what was linked into it.
import {
  chmodSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dir, "../..");
export const BINARY = join(ROOT, "dist/ljos");

const SYSTEM_PROGRAMS =
  `sh bash dash env git cat echo printf true false test sleep timeout nice nohup xargs head tail wc
  grep sed awk tr cut sort ls mkdir rm mv cp touch chmod dirname basename readlink uname id ps kill stty tee date find
  mktemp which yes dd`.split(/\s+/);
const systemPrograms = SYSTEM_PROGRAMS.flatMap((name) => {
  const path = Bun.which(name, { PATH: "/usr/bin:/bin" }) ?? Bun.which(name);
  return path ? [[name, path] as const] : [];
});

export interface Options {
  env?: Record<string, string | undefined>;
  cwd?: string;
  stdin?: string | Uint8Array;
}

export interface Result {
  code: number;
  stdout: string;
  stderr: string;
  /** Stdout, parsed. */
  // biome-ignore lint/suspicious/noExplicitAny: tests assert on the shape
  readonly json: any;
}

const live: Sandbox[] = [];

export class Sandbox {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), "lj-")));
  readonly home: string;
  /** The working directory of every command. */
  readonly project: string;
  readonly bin = join(this.root, "bin");
  readonly env: Record<string, string>;
  private readonly cleanups: (() => unknown)[] = [];

  constructor({ homeName = "home" } = {}) {
    this.home = join(this.root, homeName);
    this.project = join(this.home, "project");
    this.env = {
      HOME: this.home,
      PATH: this.bin,
      USER: "dev",
      SHELL: "/bin/bash",
      LANG: "C.UTF-8",
      TMPDIR: join(this.root, "tmp"),
      TMUX_TMPDIR: join(this.root, "tmp"),
      XDG_CONFIG_HOME: join(this.home, ".config"),
      XDG_DATA_HOME: join(this.home, ".local/share"),
      XDG_STATE_HOME: join(this.home, ".local/state"),
      XDG_CACHE_HOME: join(this.home, ".cache"),
      XDG_RUNTIME_DIR: join(this.root, "run"),
      GIT_CONFIG_NOSYSTEM: "1",
    };
    for (const dir of [this.project, this.bin, this.env.TMPDIR, this.env.XDG_RUNTIME_DIR]) {
      mkdirSync(dir, { recursive: true, mode: 0o700 });
    }
    for (const [name, path] of systemPrograms) this.link(name, path);
    this.link("ljos", BINARY);
    live.push(this);
  }

  /** An absolute path; a relative one counts from the home folder. */
  path(path: string) {
    return resolve(this.home, path);
  }

  write(path: string, content: string | Uint8Array | object) {
    const target = this.path(path);
    mkdirSync(dirname(target), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(target, isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
    return target;
  }

  read(path: string) {
    return readFileSync(this.path(path), "utf8");
  }

  exists(path: string) {
    return existsSync(this.path(path));
  }

  /** Puts a program on the PATH. */
  link(name: string, target: string) {
    rmSync(join(this.bin, name), { force: true });
    symlinkSync(target, join(this.bin, name));
  }

  /** Puts a shell script on the PATH. */
  program(name: string, script: string) {
    rmSync(join(this.bin, name), { force: true });
    const path = this.write(join(this.bin, name), `#!/bin/sh\n${script}\n`);
    chmodSync(path, 0o755);
    return path;
  }

  /** Starts a program, which ends with the sandbox at the latest. */
  start(argv: string[], { env, cwd, stdin }: Options = {}) {
    const child = Bun.spawn(argv, {
      cwd: cwd ?? this.project,
      env: { ...this.env, ...env },
      stdin: stdin === undefined ? "ignore" : new Blob([stdin]),
      stdout: "pipe",
      stderr: "pipe",
    });
    this.onRemove(() => child.kill("SIGKILL"));
    const done = Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
    return { child, result: done.then(([code, stdout, stderr]) => toResult(code, stdout, stderr)) };
  }

  run(argv: string[], options?: Options) {
    return this.start(argv, options).result;
  }

  ljos(args: string[], options?: Options) {
    return this.run([join(this.bin, "ljos"), ...args], options);
  }

  /** Runs ljos as a step of the set-up: it must succeed. Gives its output, trimmed. */
  async ok(args: string[], options?: Options) {
    return succeeded(`ljos ${args.join(" ")}`, await this.ljos(args, options));
  }

  sh(line: string, options?: Options) {
    return this.run([join(this.bin, "bash"), "-c", line], options);
  }

  /** Runs git, which must succeed. Gives its output, trimmed. */
  async git(args: string[], options?: Options) {
    const settings = ["user.name=dev", "user.email=dev@example.com", "init.defaultBranch=main"];
    const argv = [join(this.bin, "git"), ...settings.flatMap((setting) => ["-c", setting]), ...args];
    return succeeded(`git ${args.join(" ")}`, await this.run(argv, options));
  }

  onRemove(cleanup: () => unknown) {
    this.cleanups.push(cleanup);
  }

  async remove() {
    for (const cleanup of this.cleanups.splice(0).reverse()) await cleanup();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Runs after every test. Scripts call it themselves. */
export async function removeSandboxes() {
  await Promise.all(live.splice(0).map((box) => box.remove()));
}

/** The options for a command that is a session of its own. */
export const inSession = (id: string): Options => ({ env: { LJOS_SESSION_ID: id } });

/** Polls until the condition gives something, and returns that. */
export async function until<T>(what: string, condition: () => T | Promise<T>, timeoutMs = 60_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await Bun.sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`gave up waiting for ${what}`);
}

export function toResult(code: number, stdout: string, stderr: string): Result {
  return Object.defineProperty({ code, stdout, stderr } as Result, "json", {
    get() {
      if (!stdout.trim()) throw new Error(`exit ${code} with no output: ${stderr}`);
      return JSON.parse(stdout);
    },
  });
}

function succeeded(what: string, result: Result) {
  if (result.code !== 0) throw new Error(`${what} exited ${result.code}: ${result.stderr}${result.stdout}`);
  return result.stdout.trim();
}
