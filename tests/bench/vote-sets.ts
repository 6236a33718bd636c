// What the verdict's two benchmarks share. A set is a folder that holds votes.csv and truth.csv.
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { readVoteFiles } from "../../src/decisions/vote-files.ts";

export function setsFromArguments() {
  const folder = process.argv[2] && resolve(process.argv[2]);
  const names = folder && existsSync(folder) ? readdirSync(folder).sort() : [];
  const sets = names
    .map((name) => ({ name, votes: join(folder, name, "votes.csv"), truth: join(folder, name, "truth.csv") }))
    .filter((set) => existsSync(set.votes));
  if (sets.length === 0) {
    console.error("Give a folder of sets: each is a folder that holds votes.csv and truth.csv.");
    process.exit(2);
  }
  return sets.map((set) => ({ ...set, cases: readVoteFiles(set.votes, set.truth).cases }));
}

export const percent = (share: number) => (100 * share).toFixed(1);

export function printTable(header: string[], rows: (string | number)[][]) {
  for (const cells of [header, header.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
  console.log();
}
