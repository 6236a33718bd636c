// The team's git remote. Nothing here writes to a branch, the index, the work tree or FETCH_HEAD, or runs a hook.
import { badInput, failed, type LjosError } from "../system/errors.ts";
import { gitLine, tryGit } from "../system/git.ts";
import { describeRun, type RunResult } from "../system/spawn.ts";
import { listed, oneLine } from "../system/text.ts";

export const REF = "refs/ljos/record";
export const NO_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];

/** `origin`, else the only remote. */
export async function defaultRemote(): Promise<string> {
  const names = (await gitLine(["remote"]))?.split("\n").filter(Boolean) ?? [];
  const name = names.length === 1 ? names[0] : names.find((one) => one === "origin");
  if (name) return name;
  throw badInput(
    names.length === 0
      ? "This repository has no remote. Add one with `git remote add origin URL`, or run `ljos sync URL`."
      : `This repository has no remote named origin. Name the one to sync with: ${listed(names, "or")}.`,
  );
}

/** A remote as it may be printed: a URL can hold a token. */
export const remoteLabel = (remote: string): string => remote.replace(/(?<=:\/\/)[^/\s]*@/g, "");

/** The commit that the remote's record is at, or nothing before its first sync. */
export async function remoteTip(remote: string): Promise<string | undefined> {
  const run = await talk(["ls-remote", "--", remote, REF]);
  if (run.code !== 0) throw unreachable(remote, run);
  return new RegExp(`^(\\w+)\t${REF}$`, "m").exec(run.stdout)?.[1];
}

/** Brings a tip's objects into this clone. The remote may have moved on since, but only ever to a descendant. */
export async function fetchTip(remote: string, tip: string): Promise<void> {
  if ((await gitLine(["rev-parse", "--quiet", "--verify", REF])) === tip) return;
  const only = ["--no-write-fetch-head", "--refmap=", "--no-tags", "--no-prune", "--no-recurse-submodules"];
  const run = await talk(["fetch", "--quiet", ...only, "--no-auto-gc", "--no-filter", "--", remote, REF]);
  if (run.code !== 0) throw unreachable(remote, run);
}

/** Gives nothing when the remote took the commit. */
export async function pushTip(remote: string, tip: string): Promise<Rejection | undefined> {
  const only = ["--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
  const run = await talk(["push", "--quiet", ...only, "--", remote, `${tip}:${REF}`]);
  if (run.code === 0) return undefined;
  const error = failed(
    `${remoteLabel(remote)} did not take the push (${said(run)}). Nothing is lost: what was to be sent is still in ` +
      `this store. Check that you may push to ${REF}, and sync again.`,
  );
  return { error, locked: /cannot lock ref|failed to (lock|update ref)/.test(run.stderr) };
}

export interface Rejection {
  error: LjosError;
  /** Another push held the ref at that moment. */
  locked: boolean;
}

/** The local ref only spares the next fetch its work, so a lock that another sync holds or left is no matter. */
export async function keepTip(tip: string): Promise<void> {
  await tryGit([...NO_HOOKS, "update-ref", REF, tip]);
}

function talk(args: readonly string[]): Promise<RunResult> {
  return tryGit([...NO_HOOKS, "-c", "advice.pushUpdateRejected=false", ...args], {
    env: { LANGUAGE: "en" },
    keepTerminal: true,
  });
}

/** git gives the cause first, and then advice. */
const said = (run: RunResult): string => `git ${describeRun(run, oneLine(remoteLabel(run.stderr), 300))}`;

const unreachable = (remote: string, run: RunResult): LjosError =>
  failed(`Cannot fetch from ${remoteLabel(remote)} (${said(run)}). Check it with \`git ls-remote\`, and sync again.`);
