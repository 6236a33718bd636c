import { reading } from "../store/database.ts";
import { badInput } from "../system/errors.ts";
import { type Bin, calibrationError, mean, reliability } from "../verdict/accuracy.ts";
import { type Replayed, replay } from "../verdict/replay.ts";
import { Rule } from "../verdict/rule.ts";
import { type NamedCase, type Voter, voterKey } from "../verdict/types.ts";
import type { Context } from "./context.ts";

const PROGRESS_MS = 1000;

export interface BacktestInput {
  votes?: string;
  truth?: string;
}

/** Shares run from 0 to 1. A tie that holds the truth earns its share of a point. */
export interface Backtest {
  items: number;
  accuracy: number;
  calibrationError: number;
  majority: number;
  /** The most accurate first. `weight` is the one after the last item, on a panel of the mean size. */
  voters: (Voter & { ballots: number; accuracy: number; weight: number })[];
  reliability: Bin[];
  /** `choice` is null in a tie. */
  predictions: { item: string; choice: string | null; probability: number }[];
}

/** Replays two files, or the store's own history, through the rule that `consensus` uses. */
export async function backtest({ note }: Pick<Context, "note">, input: BacktestInput): Promise<Backtest> {
  let saidAt = performance.now();
  const progress = (message: () => string): void => {
    if (performance.now() - saidAt < PROGRESS_MS) return;
    saidAt = performance.now();
    note(message());
  };
  const cases = await casesFrom(input, note, progress);
  const rule = new Rule();
  const results: Replayed[] = [];
  for (const result of replay(rule, cases)) {
    results.push(result);
    progress(() => `Replayed ${results.length} of ${cases.length} items.`);
  }
  return {
    items: cases.length,
    accuracy: mean(results.map((result) => result.credit)),
    calibrationError: calibrationError(results),
    majority: mean(results.map((result) => result.majorityCredit)),
    voters: votersOf(cases, rule),
    reliability: reliability(results),
    predictions: results.map(({ choice, probability }, index) => ({
      item: cases[index]?.item ?? "",
      choice,
      probability,
    })),
  };
}

async function casesFrom(
  { votes, truth }: BacktestInput,
  note: Context["note"],
  progress: (message: () => string) => void,
): Promise<NamedCase[]> {
  if (votes !== undefined && truth !== undefined) {
    const { readVoteFiles } = await import("../decisions/vote-files.ts");
    const { cases, notes } = readVoteFiles(votes, truth, (row) => progress(() => `Read ${row} rows of ${votes}.`));
    for (const message of notes) note(message);
    return cases;
  }
  if (votes !== undefined) throw badInput("Give both VOTES.csv and TRUTH.csv, or neither for the store's own history.");
  const { scoredCases } = await import("../decisions/history.ts");
  const cases = reading(() => scoredCases());
  if (cases.length > 0) return cases;
  throw badInput(
    "No decision has both ballots and an outcome yet. Record one with `ljos learn ID --outcome OPTION`, " +
      "or give VOTES.csv and TRUTH.csv.",
  );
}

function votersOf(cases: readonly NamedCase[], rule: Rule): Backtest["voters"] {
  const byKey = new Map<string, Voter>();
  for (const { votes } of cases) for (const vote of votes) byKey.set(voterKey(vote), vote);
  const voters = [...byKey.values()];
  const weights = rule.weights(voters, mean(cases.map((item) => item.votes.length)));
  return voters
    .map(({ voter, model }, index) => {
      const { ballots, right } = rule.score({ voter, model });
      return { voter, model, ballots, accuracy: right / ballots, weight: weights[index] ?? 0 };
    })
    .sort((a, b) => b.accuracy - a.accuracy || b.ballots - a.ballots || voterKey(a).localeCompare(voterKey(b)));
}
