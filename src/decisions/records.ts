// Each persona's track record, from closed decisions only.
import { reading } from "../store/database.ts";
import { interval } from "../verdict/accuracy.ts";
import { addsNothing } from "../verdict/redundancy.ts";
import type { Score } from "../verdict/types.ts";
import { experienceBefore, scoredCases } from "./history.ts";
import type { Persona } from "./personas.ts";

/** Whether a persona adds anything is judged on so many of the latest closed decisions. */
const RECENT = 500;

export interface TrackRecord extends Score {
  /** The model on which the record was made. */
  scoredOn: string | null;
  accuracy: number | null;
  /** 95%, Wilson's. */
  interval: [number, number] | null;
  /** On a panel of all the personas that have a record. */
  weight: number | null;
  errsWith: { persona: string; misses: number } | null;
  addsNothing: boolean;
  otherModels: (Score & { model: string | null })[];
}

const NO_RECORD: TrackRecord = {
  ...{ ballots: 0, right: 0, scoredOn: null, accuracy: null, interval: null, weight: null },
  ...{ errsWith: null, addsNothing: false, otherModels: [] },
};

/** Gives a persona's record on the model that its file names, else on the one where it was last scored. */
export function trackRecords(personas: readonly Persona[]): (name: string) => TrackRecord {
  const experience = experienceBefore();
  const { rule, overlap } = experience;
  const panel = personas.flatMap(({ name, model }) => {
    const voters = experience.votersNamed(name);
    return voters.find((voter) => voter.model === model) ?? voters[0] ?? [];
  });
  const weights = rule.weights(panel);
  // A check is free, and fails a gate whatever its weight.
  const checks = new Set(personas.filter(({ check }) => check).map(({ name }) => name));
  const cases = reading(() => scoredCases(RECENT));
  const spare = addsNothing(cases, panel, ({ voter }) => !checks.has(voter));

  return (name) => {
    const self = panel.find(({ voter }) => voter === name);
    if (!self) return NO_RECORD;
    const score = rule.score(self);
    const colleagues = panel.filter((other) => other !== self);
    const twin = overlap.errsMostWith(self, colleagues);
    const earlier = experience.votersNamed(name).filter(({ model }) => model !== self.model);
    return {
      ...score,
      scoredOn: self.model,
      accuracy: score.right / score.ballots,
      interval: interval(score),
      weight: weights[panel.indexOf(self)] ?? null,
      errsWith: twin ? { persona: twin.other.voter, misses: twin.misses } : null,
      addsNothing: self === spare,
      otherModels: earlier.map((voter) => ({ model: voter.model, ...rule.score(voter) })),
    };
  };
}
