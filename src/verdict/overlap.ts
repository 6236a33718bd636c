// How far voters make the same mistakes, and so how many independent votes a panel is worth.
import { type Case, type Voter, voterKey } from "./types.ts";

/**
 * The correlation of errors that is assumed until it is measured: that of eight prompts on one model, and the middle
 * of the range found between models.
 */
const ASSUMED = { sameModel: 0.69, otherModel: 0.34 };
/** The assumption weighs as much as this many shared questions on which each voter was wrong half the time. */
const ASSUMED_QUESTIONS = 10;

/** Of the questions that a voter shared with another: all of them, those it missed, and those both missed. */
type Shared = [questions: number, missed: number, bothMissed: number];

export type SavedOverlap = [string, [string, Shared][]][];

export class Overlap {
  private readonly voters: Map<string, Map<string, Shared>>;

  constructor(saved: SavedOverlap = []) {
    this.voters = new Map(structuredClone(saved).map(([key, others]) => [key, new Map(others)]));
  }

  save(): SavedOverlap {
    return structuredClone([...this.voters].map(([key, others]) => [key, [...others]]));
  }

  learn({ votes, truth }: Case): void {
    const marks = votes.map((vote) => ({ key: voterKey(vote), missed: Number(vote.choice !== truth) }));
    for (const one of marks) {
      const others = this.voters.get(one.key) ?? new Map<string, Shared>();
      this.voters.set(one.key, others);
      for (const other of marks) {
        if (other === one) continue;
        const shared = others.get(other.key);
        if (!shared) {
          others.set(other.key, [1, one.missed, one.missed * other.missed]);
          continue;
        }
        shared[0]++;
        shared[1] += one.missed;
        shared[2] += one.missed * other.missed;
      }
    }
  }

  /** Kish's effective sample size, between 1 and the number of voters; 0 for none. */
  effectiveVotes(panel: readonly Voter[]): number {
    if (panel.length === 0) return 0;
    const pairs = panel.flatMap((one, index) => panel.slice(0, index).map((other) => this.correlation(one, other)));
    // Sorted, so that the order of ballots cannot change the rounding.
    const sum = pairs.sort((a, b) => a - b).reduce((a, b) => a + b, 0);
    return panel.length / (1 + (2 * Math.max(0, sum)) / panel.length);
  }

  /** The one among the others who shared most of this voter's misses, if any did. */
  errsMostWith<Other extends Voter>(
    voter: Voter,
    others: readonly Other[],
  ): { other: Other; misses: number } | undefined {
    return others
      .map((other) => ({ other, misses: this.shared(voter, other)[2], alike: this.correlation(voter, other) }))
      .filter(({ misses }) => misses > 0)
      .sort((a, b) => b.misses - a.misses || b.alike - a.alike)[0];
  }

  /** The phi coefficient of two voters' errors, drawn toward what their models' names suggest. */
  private correlation(one: Voter, other: Voter): number {
    const assumed = one.model !== null && one.model === other.model ? ASSUMED.sameModel : ASSUMED.otherModel;
    const [questions, missed, bothMissed] = this.shared(one, other);
    if (questions === 0) return assumed;
    const [, otherMissed] = this.shared(other, one);
    const [p, q] = [missed / questions, otherMissed / questions];
    // Questions say nothing about shared errors while one of the two is always right, or always wrong.
    const evidence = 4 * questions * Math.sqrt(p * (1 - p) * (q * (1 - q)));
    const measured = 4 * questions * (bothMissed / questions - p * q);
    return (ASSUMED_QUESTIONS * assumed + measured) / (ASSUMED_QUESTIONS + evidence);
  }

  private shared(one: Voter, other: Voter): Shared {
    return this.voters.get(voterKey(one))?.get(voterKey(other)) ?? [0, 0, 0];
  }
}
