import { lookAt, requireUnsealed } from "../decisions/blindness.ts";
import { staleDiffWarning } from "../decisions/diff.ts";
import { findDecision, findOption, statusOf } from "../decisions/lookup.ts";
import { missingFrom, quorumOf } from "../decisions/roster.ts";
import { standingBallots } from "../decisions/standing.ts";
import { type Gate, gate, settle, type Verdict } from "../decisions/verdict.ts";
import type { Caller } from "../identity/caller.ts";
import { type Decision, successorOf } from "../store/decisions.ts";
import { absencesOf } from "../store/seats.ts";
import { failed } from "../system/errors.ts";
import { listed } from "../system/text.ts";
import { type Context, DEFAULT_TIMEOUT_S } from "./context.ts";

const POLL_MS = 100;

export interface ConsensusInput {
  decision: string;
  require?: string;
  wait?: boolean;
  /** In seconds. Giving it implies `wait`. */
  timeout?: number;
}

export interface Settled {
  verdict: Verdict;
  gate: Gate;
}

export async function consensus(context: Context, input: ConsensusInput): Promise<Settled> {
  const decision = findDecision(input.decision);
  const required = input.require === undefined ? undefined : findOption(decision, input.require);
  if (input.wait || input.timeout !== undefined) {
    // A persona is turned away at once: it would be waiting for itself.
    requireUnsealed(context.caller, decision, standingBallots(decision.id));
    await waitForBallots(context, decision, input.timeout ?? DEFAULT_TIMEOUT_S);
  }
  const settled = settleFor(context.caller, decision, required);
  const successor = successorOf(decision.id);
  if (successor) context.note(`${decision.id} was asked again as ${successor}.`);
  const warning = statusOf(decision) === "open" && (await staleDiffWarning(decision));
  if (warning) context.note(warning);
  return settled;
}

/** The verdict as this caller may see it, which counts as a look. */
export function settleFor(caller: Caller, decision: Decision, required: string | undefined): Settled {
  const verdict = settle(decision, lookAt(caller, decision));
  return { verdict, gate: gate(decision, verdict, required) };
}

/** Waits for the roster, and for a quorum that asks for more than those. Nobody waits for a run that has failed. */
async function waitForBallots({ note, signal }: Context, decision: Decision, seconds: number): Promise<void> {
  const deadline = Date.now() + seconds * 1000;
  for (let said = ""; statusOf(decision) === "open"; await Bun.sleep(POLL_MS)) {
    if (signal?.aborted) throw failed("Stopped waiting.");
    const ballots = standingBallots(decision.id);
    const ended = absencesOf(decision.id);
    const absent = missingFrom(decision, ballots).map(({ voter }) => voter);
    const missing = absent.filter((voter) => !ended.has(voter));
    if (missing.length === 0 && (absent.length > 0 || ballots.length >= quorumOf(decision))) return;
    const awaited = listed(missing) || "a quorum";
    if (Date.now() >= deadline) return note(`Gave up on ${awaited} after ${seconds} s.`);
    if (awaited !== said) note(`Waiting for ${awaited}.`);
    said = awaited;
  }
}
