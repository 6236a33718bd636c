// What ljos needs of a terminal tool, and the way that every tool's commands are run.
import { environmentWithoutSession } from "../../identity/run-environment.ts";
import { describeRun, type RunResult, runProgram } from "../../system/spawn.ts";

export const SESSION = "ljos-personas";
const VERB_TIMEOUT_MS = 10_000;

/** A persona's pane, open or about to be. */
export interface Pane {
  persona: string;
  home: string;
  script: string;
  /** Names one start of the runner. */
  run: string;
  /** The tool's own names for the pane. */
  ids: Record<string, string>;
}

/** A pane that is still there. `screen` is absent where the tool cannot show it. */
export interface View {
  screen?: string;
}

/** Runs between a line's text and its Enter, and throws when Enter must not follow. */
export type BeforeEnter = () => Promise<void>;

/** Each method throws a `Refusal` when the tool fails. */
export interface PaneTool {
  name: string;
  /** A built-in tool's program. Where that is not installed, the tool is passed over in silence. */
  program?: string;
  showsScreen: boolean;
  /** Every task goes through `send`, the first one too. */
  sendsFirstTask?: boolean;
  /** No shell waits in its panes, so its word that one is alive will do where ljos cannot see the script start. */
  vouchesForRunner?: boolean;
  /** How long a new pane may take to be ready and, if there is one, the way to ask. */
  readiness?: { seconds?: number; check?(pane: Pane): Promise<boolean> };
  detect(): Promise<void>;
  /** Opens a pane, and gives its ids. */
  open(pane: Pane): Promise<Pane["ids"]>;
  /** Starts the script, where opening does not. */
  run?(pane: Pane): Promise<void>;
  /** Starts the script again in a pane that is still there. */
  respawn?(pane: Pane): Promise<void>;
  /** Gives nothing when the pane has gone, or its id is now another's. */
  look(pane: Pane): Promise<View | undefined>;
  send(pane: Pane, line: string, beforeEnter: BeforeEnter): Promise<void>;
  /** `isOurs` is set when that is known already. Otherwise a tool that cannot check leaves the pane alone. */
  close(pane: Pane, isOurs: boolean): Promise<void>;
  /** The commands that bring the pane before the user. */
  attach(pane: Pane): string[][];
}

/** A tool would not or could not do its part. The next one is tried. */
export class Refusal extends Error {
  constructor(
    message: string,
    /** All that the tool printed. */
    readonly output = "",
  ) {
    super(message);
  }
}

/** The runner would not start. Another tool would do no better. */
export class RunnerFailure extends Error {}

/** The pane is well, and must not be typed into now. `passing` says that it is safe to try again. */
export class Held extends Error {
  constructor(
    message: string,
    readonly passing = true,
  ) {
    super(message);
  }
}

export const labelOf = ({ persona }: Pane): string => `persona-${persona}`;

/** Runs one of a tool's commands, whatever its exit code. One that hangs is ended, and is a refusal. */
export async function attempt(
  verb: string,
  argv: readonly string[],
  cwd?: string,
  stdin?: Promise<string>,
): Promise<RunResult> {
  // The command may start the tool's server, which keeps this environment for every later pane.
  const env = environmentWithoutSession();
  const run = await runProgram(argv, { cwd, env, stdin, timeoutMs: VERB_TIMEOUT_MS, leaveChildren: true });
  if (run.ended === "timed-out") throw refusalOf(verb, run);
  return run;
}

/** Runs a command that must succeed, and gives its output. */
export async function perform(verb: string, argv: readonly string[], cwd?: string): Promise<string> {
  const run = await attempt(verb, argv, cwd);
  if (run.code !== 0) throw refusalOf(verb, run);
  return run.stdout;
}

/** Runs commands in order. Of several that send a line, the last is its Enter. */
export async function performSteps(
  verb: string,
  steps: readonly string[][],
  cwd?: string,
  beforeEnter?: BeforeEnter,
): Promise<string> {
  let output = "";
  for (const [index, argv] of steps.entries()) {
    if (index > 0 && index === steps.length - 1) await beforeEnter?.();
    output = await perform(verb, argv, cwd);
  }
  return output;
}

/** Runs commands until one succeeds, and gives its output. */
export async function performAny(verb: string, alternatives: readonly string[][], cwd?: string): Promise<string> {
  const failures = new Set<string>();
  for (const argv of alternatives) {
    const run = await attempt(verb, argv, cwd);
    if (run.code === 0) return run.stdout;
    failures.add(describeRun(run));
  }
  throw new Refusal(`${verb} ${[...failures].join(", then ")}`);
}

export function refusalOf(verb: string, run: RunResult): Refusal {
  return new Refusal(`${verb} ${describeRun(run)}`, `${run.stdout}\n${run.stderr}`);
}

/** For a `catch`: lets a refusal pass as nothing, and throws anything else. */
export function ignoreRefusal(error: unknown): undefined {
  if (!(error instanceof Refusal)) throw error;
}
