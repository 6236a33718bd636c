import { caseOf, experienceBefore, updateExperience } from "../decisions/history.ts";
import { findDecision, findOption } from "../decisions/lookup.ts";
import { type Caller, forbidPersona, requireCertain } from "../identity/caller.ts";
import { writing } from "../store/database.ts";
import { outcomeOf } from "../store/decisions.ts";
import { closingTime, END_OF_TIME, insertOutcome } from "../store/outcomes.ts";
import { badInput } from "../system/errors.ts";
import { oneLine } from "../system/text.ts";
import type { Score, Vote } from "../verdict/types.ts";

export const WHAT_AN_OUTCOME_IS =
  "An outcome is the option that was right for the material as filed: a change that had to be fixed first was a " +
  "hold, even if it shipped later.";

export interface LearnInput {
  decision: string;
  outcome?: string;
  void?: boolean;
}

export interface Scored extends Vote {
  /** Null when the decision is void. */
  right: boolean | null;
  /** On this decision's panel. */
  weightBefore: number;
  weight: number;
  record: Score;
}

export interface Learned {
  id: string;
  /** Null when the decision is void. */
  outcome: string | null;
  change: "closed" | "corrected" | "unchanged";
  /** The outcome that was corrected; null where that was void, or there was none. */
  previous: string | null;
  voters: Scored[];
}

/** Closes a decision, or corrects its outcome. */
export function learn(caller: Caller, input: LearnInput): Learned {
  forbidPersona(caller, "record an outcome");
  // Closing a decision unseals its ballots.
  requireCertain(caller);
  const decision = findDecision(input.decision);
  const { id, options } = decision;
  if ((input.outcome !== undefined) === Boolean(input.void)) {
    throw badInput(`Give either --outcome with one of ${options.join(", ")}, or --void. ${WHAT_AN_OUTCOME_IS}`);
  }
  const outcome = input.outcome === undefined ? null : findOption(decision, input.outcome);

  const before = experienceBefore().rule;
  const earlier = writing(() => {
    const inForce = outcomeOf(id);
    if (inForce?.outcome !== outcome) insertOutcome(id, outcome);
    return inForce;
  });
  const after = updateExperience().rule;

  const change = !earlier ? "closed" : earlier.outcome === outcome ? "unchanged" : "corrected";
  const previous = change === "corrected" ? (earlier?.outcome ?? null) : null;
  // Voiding a scored decision moves its voters' weights too.
  const closed = { id, options, outcome: outcome ?? previous, closedAt: closingTime(id) ?? END_OF_TIME };
  const votes = caseOf(closed)?.votes ?? [];
  const [was, is] = [before.weights(votes), after.weights(votes)];
  const voters = votes.map((vote, index) => ({
    ...vote,
    right: outcome === null ? null : vote.choice === outcome,
    weightBefore: was[index] ?? 0,
    weight: is[index] ?? 0,
    record: after.score(vote),
  }));
  return { id, outcome, change, previous, voters: voters.sort((a, b) => b.weight - a.weight) };
}

export function describeLearned({ id, outcome, change, previous, voters }: Learned): string {
  const now = outcome === null ? "it is void, and nobody is scored" : `the outcome is ${oneLine(outcome)}`;
  const opening = {
    closed: `Closed ${id}: ${now}.`,
    corrected: `Corrected ${id}: ${now}. It was ${oneLine(previous ?? "void")}.`,
    unchanged: `${id} was already closed: ${now}. Nothing changed.`,
  }[change];
  const lines = voters.map(({ voter, choice, right, weightBefore, weight, record }) => {
    const mark = right === null ? "is no longer scored" : `was ${right ? "right" : "wrong"}`;
    const moved = `${change === "unchanged" ? "" : `${weightBefore.toFixed(2)} → `}${weight.toFixed(2)}`;
    return `${voter} ${mark} (${oneLine(choice, 60)}): weight ${moved}, ${record.right} of ${record.ballots} right so far.`;
  });
  if (outcome === null) return [opening, ...lines].join("\n");
  return [
    opening,
    lines.join("\n") || "It has no counted vote, so nobody is scored.",
    `${WHAT_AN_OUTCOME_IS} To correct one, run \`ljos learn ${id}\` again with the right --outcome.`,
  ].join("\n\n");
}
