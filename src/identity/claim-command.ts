// The command's side of call records: finding and taking the record of the very call that started this process.
import { refused } from "../system/errors.ts";
import { isRunning, isShell, type ProcessInfo, readImage } from "../system/processes.ts";
import type { EnvSession } from "./lineage.ts";
import { byParentLine, type Clues, choose, fitting } from "./narrow.ts";
import type { Taken } from "./records.ts";
import { isOpen, readCalls, type ShellCall, take } from "./shell-calls.ts";

/** This process, as the records are matched against it. */
export interface Claimant {
  runtime: string;
  argv: readonly string[];
  /** The persona that the command names. */
  as?: string;
  /** This process's id. */
  self: string;
  ancestors: readonly ProcessInfo[];
  /** The ids of the processes that have records. */
  harnesses: readonly string[];
  /** The nearest harness in the environment. */
  env?: EnvSession;
}

export interface Claim {
  taken: Taken;
  /** The callers of the other records that fit. Identical lines may cross, so this process may be any of them. */
  rivals: Taken[];
}

interface Position extends Clues {
  /** This process and its ancestors below the harness. */
  lineage: string[];
  /** The process that stands for this call: the outermost shell, else this one, which the shell has become. */
  shell: string;
}

/** Takes this session's record of this argv. */
export function claimCommand(claimant: Claimant, session: string): Promise<Claim | undefined> {
  return claim(claimant, ({ record }) => record.session === session);
}

/** The same over every session's records, for a process whose environment names no session, or another one. */
export function claimUnsessionedCommand(claimant: Claimant): Promise<Claim | undefined> {
  return claim(claimant, () => true);
}

async function claim(claimant: Claimant, wanted: (call: ShellCall) => boolean): Promise<Claim | undefined> {
  for (const [depth, harness] of claimant.ancestors.entries()) {
    if (!claimant.harnesses.includes(harness.id)) continue;
    // Losing a race means that another process took a record, so this ends.
    for (;;) {
      const all = await readCalls(claimant.runtime, `${claimant.runtime}/calls/${harness.id}`);
      const calls = await inReach(all.filter(wanted), claimant);
      if (calls.length === 0) break;
      const position = await locate(claimant, claimant.ancestors.slice(0, depth));
      const call = byCallId(calls, claimant.env) ?? pick(calls, all, position, claimant.env);
      if (!call) break;
      if (call.takenBy === undefined && !take(call, position.shell)) continue;
      const live = fitting(calls, claimant.argv).filter(({ ended }) => !ended);
      const rivals = call === byCallId(calls, claimant.env) ? [] : byParentLine(live, position);
      return { taken: call.record, rivals: rivals.filter((other) => other !== call).map(({ record }) => record) };
    }
  }
  return undefined;
}

function pick(calls: ShellCall[], all: ShellCall[], position: Position, env?: EnvSession): ShellCall | undefined {
  const candidates = fitting(calls, position.argv);
  let open = candidates.filter((call) => isOpen(call, all));
  const own = candidates.find(({ takenBy }) => takenBy && position.lineage.includes(takenBy));
  if (own) open = open.filter((call) => isLaterCall(call, own, position));
  if (open.length === 0) return own;
  // A harness that names its calls has named this one, and none of these is it.
  const namedOtherwise = envCallId(env) && open.every(({ record }) => record.harness === env?.dialect.name);
  const chosen = namedOtherwise ? "unclear" : choose(open, position);
  if (chosen !== "unclear") return chosen;
  throw refused(
    "ljos cannot tell which agent ran this command: another agent's call fits it too. " +
      "Run it again with --as NAME, or with literal words in place of variables, globs and substitutions.",
  );
}

/** A shell that took a record keeps to it, unless the shell outlives its calls and this is a later one. */
function isLaterCall({ record }: ShellCall, own: ShellCall, position: Position): boolean {
  if (record.ancestors.includes(position.shell)) return true;
  const lasting = position.parents.length > 0 && !position.underLine;
  return lasting && (own.ended || (record.session === own.record.session && record.agent === own.record.agent));
}

function envCallId(env: EnvSession | undefined): string | undefined {
  const variable = env?.dialect.variables.call;
  return variable && process.env[variable];
}

function byCallId(calls: ShellCall[], env: EnvSession | undefined): ShellCall | undefined {
  const id = envCallId(env);
  const named = id ? calls.filter(({ record }) => record.callId === id) : [];
  // Some models number their calls afresh in each conversation.
  if (named.length < 2) return named[0];
  return named.find(({ record }) => record.session === env?.session && record.agent === env.agent);
}

/** The calls for which this process is under the hook's nearest ancestor that is still alive. */
async function inReach(calls: ShellCall[], { self, ancestors }: Claimant): Promise<ShellCall[]> {
  const mine = new Set([self, ...ancestors.map(({ id }) => id)]);
  const reached: ShellCall[] = [];
  for (const call of calls) {
    for (const id of call.record.ancestors) {
      if (mine.has(id)) reached.push(call);
      if (mine.has(id) || (await isRunning(id))) break;
    }
  }
  return reached;
}

async function locate({ argv, as, self }: Claimant, below: readonly ProcessInfo[]): Promise<Position> {
  const shells = below.filter(({ name }) => isShell(name));
  const parents = await Promise.all(shells.map(({ pid }) => readImage(pid, "argv")));
  return {
    argv,
    as,
    parents,
    underLine: !!parents.at(-1)?.some((word) => /^-\w*c\w*$/.test(word)),
    lineage: [self, ...below.map(({ id }) => id)],
    shell: shells.at(-1)?.id ?? self,
  };
}
