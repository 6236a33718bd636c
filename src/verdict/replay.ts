import { type Claim, credit } from "./accuracy.ts";
import type { Rule } from "./rule.ts";
import type { Case, Vote } from "./types.ts";

/** What the rule said about a case before it learned the outcome. */
export interface Replayed extends Claim {
  /** Null in a tie. */
  choice: string | null;
  /** What a plain count would have earned. */
  majorityCredit: number;
  /** Minus the logarithm of the probability given to the truth. */
  loss: number;
}

/** The loss charged for a truth that was not among the options. */
const UNFORESEEN = -Math.log(0.01);

/** Predicts each case from the earlier ones only, then teaches it to the rule. */
export function* replay(rule: Rule, cases: Iterable<Case>): Generator<Replayed, void> {
  for (const item of cases) {
    const { leaders, probability, probabilities } = rule.predict(item.options, item.votes);
    const ofTruth = probabilities[item.options.indexOf(item.truth)];
    rule.learn(item);
    yield {
      choice: leaders.length === 1 ? (leaders[0] ?? null) : null,
      probability,
      credit: credit(leaders, item.truth),
      majorityCredit: credit(mostBacked(item.votes), item.truth),
      loss: ofTruth ? -Math.log(ofTruth) : UNFORESEEN,
    };
  }
}

/** The options with the most votes. */
export function mostBacked(votes: readonly Vote[]): string[] {
  const sides = [...Map.groupBy(votes, (vote) => vote.choice)];
  const most = Math.max(...sides.map(([, backers]) => backers.length));
  return sides.filter(([, backers]) => backers.length === most).map(([option]) => option);
}
