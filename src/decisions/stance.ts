// Where each ballot stands to the verdict, for everything that shows ballots to people.
import type { ShownBallot, Verdict } from "./verdict.ts";

/** In the order in which they are shown. Without a verdict, every vote is `vote`. */
const STANCES = ["dissent", "vote", "abstention", "uncounted"] as const;

export type Stance = (typeof STANCES)[number];

export function stanceOf({ choice, blind }: ShownBallot, verdict: Pick<Verdict, "choice">): Stance {
  if (!blind) return "uncounted";
  if (choice === null) return "abstention";
  return verdict.choice !== null && choice !== verdict.choice ? "dissent" : "vote";
}

export function dissentFirst(verdict: Verdict): ShownBallot[] {
  const rank = (ballot: ShownBallot): number => STANCES.indexOf(stanceOf(ballot, verdict));
  return verdict.ballots.toSorted((a, b) => rank(a) - rank(b) || a.voter.localeCompare(b.voter));
}

/** The time, tokens and cost of a ballot's run, as far as they are known. */
export function runFacts({ seconds, tokens, cost }: ShownBallot): string[] {
  return [
    seconds !== null && `${seconds.toFixed(1)} s`,
    tokens !== null && `${tokens.toLocaleString("en")} tokens`,
    cost !== null && `$${cost.toFixed(cost < 0.1 ? 4 : 2)}`,
  ].filter((fact) => fact !== false);
}
