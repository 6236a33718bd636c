// How a panel's voters have done over time. It reads closed decisions only, so it gives no sealed ballot away.
import { scoredCases } from "../decisions/history.ts";
import { closingTime } from "../store/outcomes.ts";
import { type Voter, voterKey } from "../verdict/types.ts";

/** As many of the latest closed decisions as a chart can tell apart. */
const REACH = 200;

export interface Career extends Voter {
  /** `position` is the decision's place among those of the history. */
  marks: { position: number; decision: string; right: boolean }[];
}

export interface History {
  decisions: number;
  /** When the first and the last of them closed. */
  span: number[];
  careers: Career[];
}

/** One career for each model that each of these voters has been scored on. */
export function historyOf(names: readonly string[]): History {
  const named = new Set(names);
  const cases = scoredCases(REACH).filter(({ votes }) => votes.some(({ voter }) => named.has(voter)));
  const careers = new Map<string, Career>();
  for (const [position, { item, votes, truth }] of cases.entries()) {
    for (const { choice, ...voter } of votes.filter((vote) => named.has(vote.voter))) {
      const career = careers.get(voterKey(voter)) ?? { ...voter, marks: [] };
      career.marks.push({ position, decision: item, right: choice === truth });
      careers.set(voterKey(voter), career);
    }
  }
  return {
    decisions: cases.length,
    span: [cases[0], cases.at(-1)].flatMap((end) => (end && closingTime(end.item)) ?? []),
    careers: [...careers.values()].sort((a, b) => a.voter.localeCompare(b.voter)),
  };
}
