import { CALIBRATED_AFTER } from "./accuracy.ts";
import { Overlap, type SavedOverlap } from "./overlap.ts";
import { PRIORS, Rule, type SavedRule } from "./rule.ts";
import { type Case, type Voter, voterKey } from "./types.ts";

/** Names the arithmetic behind a saved experience. Raise the number with any change to how one is computed. */
export const EXPERIENCE_FORMAT = `1 ${Object.values(PRIORS).join(" ")}`;

/** All that a run of outcomes has taught. Saved and restored, it goes on exactly as it would have. */
export class Experience {
  readonly rule: Rule;
  readonly overlap: Overlap;
  /** Least recently scored first. */
  private readonly voters: Map<string, Voter>;

  constructor(saved?: string) {
    const parts: { rule?: SavedRule; overlap?: SavedOverlap; voters?: Voter[] } = saved ? JSON.parse(saved) : {};
    this.rule = new Rule(parts.rule);
    this.overlap = new Overlap(parts.overlap);
    this.voters = new Map(parts.voters?.map((voter) => [voterKey(voter), voter]));
  }

  save(): string {
    return JSON.stringify({ rule: this.rule.save(), overlap: this.overlap.save(), voters: [...this.voters.values()] });
  }

  learn(item: Case): void {
    this.rule.learn(item);
    this.overlap.learn(item);
    for (const { voter, model } of item.votes) {
      const key = voterKey({ voter, model });
      this.voters.delete(key);
      this.voters.set(key, { voter, model });
    }
  }

  /** One voter for each model on which this name was scored, the latest first. */
  votersNamed(name: string): Voter[] {
    return [...this.voters.values()].filter(({ voter }) => voter === name).reverse();
  }

  /** Whether the record supports stating this panel's probability as a percentage. */
  isCalibrated(panel: readonly Voter[]): boolean {
    return panel.length > 0 && panel.every((voter) => this.rule.score(voter).ballots >= CALIBRATED_AFTER);
  }
}
