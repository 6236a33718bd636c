// Seats personas side by side, each in a process of its own, and casts each one's answer for it.
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { headlessBrief } from "../../decisions/brief.ts";
import { castBallot } from "../../decisions/cast.ts";
import { environmentWithoutSession } from "../../identity/run-environment.ts";
import { RUN_VARIABLES } from "../../identity/voice.ts";
import { randomId } from "../../store/database.ts";
import type { Decision } from "../../store/decisions.ts";
import { insertAbsence } from "../../store/seats.ts";
import { EXIT, LjosError } from "../../system/errors.ts";
import { writeAtomic } from "../../system/files.ts";
import { shortPath, stateDir } from "../../system/paths.ts";
import type { RunResult } from "../../system/spawn.ts";
import { listed } from "../../system/text.ts";
import type { Seat } from "../plan.ts";
import { type RunOutcome, runCheck, runPersona } from "./run.ts";

export const DEFAULT_JOBS = 16;

export interface HeadlessOptions {
  jobs?: number;
  timeoutS: number;
  signal?: AbortSignal;
  note(message: string): void;
  status?(line: string): void;
}

/** Returns when every run has ended. A run that gives no ballot leaves its reason in the store. */
export async function seatHeadless(
  decision: Decision,
  seats: readonly Seat[],
  options: HeadlessOptions,
): Promise<void> {
  const queue = [...seats];
  const waiting = new Set(seats.map(({ persona }) => persona.name));
  const showStatus = (): void =>
    options.status?.(`${seats.length - waiting.size} of ${seats.length} done, waiting for ${listed([...waiting])}`);
  showStatus();
  const work = async (): Promise<void> => {
    for (let seat = queue.shift(); seat && !options.signal?.aborted; seat = queue.shift()) {
      const progress = await takeSeat(decision, seat, options);
      waiting.delete(seat.persona.name);
      options.note(`${seat.persona.name}: ${progress}`);
      if (waiting.size > 0) showStatus();
    }
  };
  // One run's fault, such as a full disk, is reported only when the others have had their chance.
  const workers = await Promise.allSettled(seats.slice(0, options.jobs ?? DEFAULT_JOBS).map(work));
  for (const worker of workers) if (worker.status === "rejected") throw worker.reason;
}

/** Holds part of a panel in a process that outlives this one. `flags` are those of `ljos panel`. */
export function seatInBackground(decision: Decision, seats: readonly Seat[], flags: readonly string[]): void {
  const names = seats.map(({ persona }) => persona.name).join();
  // A session of its own, so that its look at the finished panel counts against nobody.
  const env = { ...environmentWithoutSession(), [RUN_VARIABLES.id]: randomId() };
  const args = ["panel", decision.id, `--with=${names}`, ...flags];
  spawn(process.execPath, args, { env, detached: true, stdio: "ignore" }).unref();
}

/** Says how it went, without the ballot. */
async function takeSeat(decision: Decision, { persona, harness }: Seat, options: HeadlessOptions): Promise<string> {
  const id = randomId();
  const setting = {
    decision,
    cwd: decision.cwd !== null && existsSync(decision.cwd) ? decision.cwd : process.cwd(),
    env: {
      ...environmentWithoutSession(),
      [RUN_VARIABLES.seat]: persona.name,
      [RUN_VARIABLES.id]: id,
      [RUN_VARIABLES.headless]: "1",
    },
    timeoutS: options.timeoutS,
    signal: options.signal,
  };
  const started = performance.now();
  const runner = harness?.runner.headless;
  const outcome: RunOutcome = runner
    ? await runPersona(persona, runner, await headlessBrief(persona, decision), setting)
    : await runCheck(persona.check ?? "", setting);
  const seconds = Math.round(performance.now() - started) / 1000;
  if ("reason" in outcome) {
    insertAbsence(decision.id, persona.name, outcome.reason);
    return `${outcome.summary}${keepLog(`${decision.id}-${persona.name}`, outcome.run)}`;
  }
  const model = outcome.model ?? persona.model ?? null;
  const voter = { session: `run:${id}`, persona: persona.name, harness: harness?.name ?? null, model };
  try {
    castBallot(decision, { ...voter, evidence: "run" }, outcome.answer, { ...outcome.facts, seconds });
    return `cast after ${seconds.toFixed(1)} s`;
  } catch (error) {
    // The persona cast elsewhere meanwhile, or the decision was closed.
    if (error instanceof LjosError && error.exit === EXIT.refused) return error.message;
    throw error;
  }
}

/** Only a run that gave no ballot is logged: any other log would hold a ballot, where a persona could read it. */
function keepLog(name: string, { stdout, stderr }: RunResult): string {
  if (!stdout && !stderr) return "";
  const path = `${stateDir()}/logs/${name}.log`;
  try {
    writeAtomic(path, `--- stdout\n${stdout}\n--- stderr\n${stderr}\n`, 0o600);
    return `; its output is in ${shortPath(path)}`;
  } catch {
    return "";
  }
}
