// How often something is right, and whether stated probabilities match.
import type { Score } from "./types.ts";

/** A probability is called calibrated once every voter behind it has this many scored ballots. */
export const CALIBRATED_AFTER = 50;

/** A stated probability, and how right the claim was: 1, 0, or a tie's share. */
export interface Claim {
  probability: number;
  credit: number;
}

/** The claims whose probability lies in one tenth of the scale. */
export interface Bin {
  from: number;
  to: number;
  items: number;
  /** Their mean probability. */
  probability: number;
  accuracy: number;
}

const BINS = 10;

/** A tie that holds the truth counts as a coin toss among its options. */
export const credit = (leaders: readonly string[], truth: string): number =>
  leaders.includes(truth) ? 1 / leaders.length : 0;

export const mean = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/** The bins that hold any claim, lowest first. */
export function reliability(claims: readonly Claim[]): Bin[] {
  const bins = Map.groupBy(claims, (claim) => Math.min(BINS - 1, Math.floor(claim.probability * BINS)));
  return [...bins]
    .sort(([a], [b]) => a - b)
    .map(([index, members]) => ({
      from: index / BINS,
      to: (index + 1) / BINS,
      items: members.length,
      probability: mean(members.map((claim) => claim.probability)),
      accuracy: mean(members.map((claim) => claim.credit)),
    }));
}

/** The gap between probability and accuracy in each bin, averaged over the claims. */
export function calibrationError(claims: readonly Claim[]): number {
  const gaps = reliability(claims).map((bin) => bin.items * Math.abs(bin.probability - bin.accuracy));
  return gaps.reduce((a, b) => a + b, 0) / claims.length;
}

/** Wilson's 95% interval for a voter's accuracy. It needs at least one ballot. */
export function interval({ ballots, right }: Score): [low: number, high: number] {
  const z = 1.96;
  const centre = right + (z * z) / 2;
  const margin = z * Math.sqrt((right * (ballots - right)) / ballots + (z * z) / 4);
  const scale = ballots + z * z;
  return [right === 0 ? 0 : (centre - margin) / scale, right === ballots ? 1 : (centre + margin) / scale];
}
