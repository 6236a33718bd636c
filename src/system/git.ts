import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { failed } from "./errors.ts";
import { describeRun, type RunOptions, type RunResult, runProgram } from "./spawn.ts";

export interface Repository {
  /** The top of the work tree. */
  root: string;
  /** The git directory that all its work trees share. It names the repository on this machine. */
  gitDir: string;
}

export function tryGit(args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  return runProgram(["git", ...args], { ...options, env: { ...process.env, GIT_OPTIONAL_LOCKS: "0", ...options.env } });
}

/** The output of a git command that has to succeed. */
export async function git(args: readonly string[], options?: RunOptions): Promise<string> {
  const run = await tryGit(args, options);
  if (run.code !== 0) throw failed(`git ${describeRun(run, run.stderr)}`);
  return run.stdout;
}

/** The one line that a git command prints, or nothing when it fails. */
export async function gitLine(args: readonly string[], cwd?: string): Promise<string | undefined> {
  const run = await tryGit(args, { cwd });
  return run.code === 0 ? run.stdout.replace(/\n$/, "") : undefined;
}

/** The repository that holds a folder. Gives nothing outside one, or where git is not installed. */
export async function findRepository(cwd: string = process.cwd()): Promise<Repository | undefined> {
  const [root, gitDir] = (await gitLine(["rev-parse", "--show-toplevel", "--git-common-dir"], cwd))?.split("\n") ?? [];
  return root && gitDir ? { root, gitDir: realpathSync(resolve(cwd, gitDir)) } : undefined;
}

export const currentBranch = (cwd?: string): Promise<string | undefined> =>
  gitLine(["symbolic-ref", "--quiet", "--short", "HEAD"], cwd);

export const commitOf = (rev: string, cwd?: string): Promise<string | undefined> =>
  gitLine(["rev-parse", "--quiet", "--verify", "--end-of-options", `${rev}^{commit}`], cwd);
