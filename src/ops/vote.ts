import { existsSync } from "node:fs";
import { castBallot, withdrawBallot } from "../decisions/cast.ts";
import { findDecision } from "../decisions/lookup.ts";
import { actingAs, type Caller, requireCertain } from "../identity/caller.ts";
import { takeBriefMark } from "../identity/marks.ts";
import type { Ballot } from "../store/ballots.ts";
import { badInput, refused } from "../system/errors.ts";
import { marksDir } from "../system/persona-home.ts";

export interface VoteInput {
  decision: string;
  choice?: string;
  abstain?: boolean;
  withdraw?: boolean;
  why?: string;
  confidence?: number;
  as?: string;
}

/** The caller's own ballot. */
export type Receipt = Pick<Ballot, "decision" | "voter" | "choice" | "blind" | "session" | "evidence" | "harness"> & {
  withdrawn: boolean;
  /** In a pane: the persona's next task, when one was waiting. */
  next?: string;
};

export async function vote(caller: Caller, input: VoteInput): Promise<Receipt> {
  const { choice, abstain, withdraw = false, why = "", confidence } = input;
  if ([choice !== undefined, abstain, withdraw].filter(Boolean).length !== 1) {
    throw badInput("Give exactly one of --for OPTION, --abstain and --withdraw.");
  }
  if (caller.headless) {
    throw refused("A headless run casts with its final answer, not with `ljos vote`. Answer as your brief says.");
  }
  const decision = findDecision(input.decision);
  const voter = await withPersona(actingAs(caller, input.as));
  requireCertain(caller);
  const ballot = withdraw
    ? withdrawBallot(decision, voter)
    : castBallot(decision, voter, { choice: choice ?? null, why, confidence });
  if (caller.runtime) takeBriefMark(caller.runtime, caller.session, decision.id);
  const { voter: name, blind, session, evidence, harness } = ballot;
  return {
    decision: decision.id,
    voter: name,
    choice: ballot.choice,
    blind,
    session,
    evidence,
    harness,
    withdrawn: withdraw,
    next: withdraw || !voter.persona ? undefined : await notePaneBallot(voter.persona, decision.id),
  };
}

export function describeReceipt({ decision, voter, choice, blind, withdrawn, next }: Receipt): string {
  if (withdrawn) return `Withdrew ${voter}'s ballot on ${decision}.`;
  const cast = `${voter} ${choice === null ? "abstained" : `voted ${choice}`} on ${decision}.`;
  const seen = blind ? "" : " The ballot is kept but not counted: it is not blind, as you had seen another's.";
  return `${cast}${seen}${next ? ` A task is waiting. ${next}` : ""}`;
}

/** The ballot is on disk by now, so a fault among the pane's files must not make the vote fail. */
async function notePaneBallot(persona: string, decision: string): Promise<string | undefined> {
  if (!existsSync(marksDir(persona))) return undefined;
  return import("../seating/panes/answers.ts")
    .then(({ noteBallot }) => noteBallot(persona, decision))
    .catch(() => undefined);
}

/** Checks the persona, and takes its model where the harness named none. */
async function withPersona(caller: Caller): Promise<Caller> {
  if (caller.persona === null || (caller.vouched && caller.model)) return caller;
  const { findPersona, requirePersona } = await import("../decisions/personas.ts");
  const persona = await (caller.vouched ? findPersona : requirePersona)(caller.persona);
  if (persona?.check) throw refused(`${persona.name} is a check: only its command casts for it, in \`ljos panel\`.`);
  return { ...caller, model: caller.model ?? persona?.model ?? null };
}
