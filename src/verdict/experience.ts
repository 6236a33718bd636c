import { CALIBRATED_AFTER } from "./accuracy.ts";
import { Overlap, type SavedOverlap } from "./overlap.ts";
import { PRIORS, Rule, type SavedRule } from "./rule.ts";
import type { Case, Voter } from "./types.ts";

/** Names the arithmetic behind a saved experience. Raise the number with any change to how one is computed. */
export const EXPERIENCE_FORMAT = `1 ${Object.values(PRIORS).join(" ")}`;

/** All that a run of outcomes has taught. Saved and restored, it goes on exactly as it would have. */
export class Experience {
  readonly rule: Rule;
  readonly overlap: Overlap;

  constructor(saved?: string) {
    const parts: { rule?: SavedRule; overlap?: SavedOverlap } = saved ? JSON.parse(saved) : {};
    this.rule = new Rule(parts.rule);
    this.overlap = new Overlap(parts.overlap);
  }

  save(): string {
    return JSON.stringify({ rule: this.rule.save(), overlap: this.overlap.save() });
  }

  learn(item: Case): void {
    this.rule.learn(item);
    this.overlap.learn(item);
  }

  /** Whether the record supports stating this panel's probability as a percentage. */
  isCalibrated(panel: readonly Voter[]): boolean {
    return panel.length > 0 && panel.every((voter) => this.rule.score(voter).ballots >= CALIBRATED_AFTER);
  }
}
