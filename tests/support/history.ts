// Writes decisions straight into a sandbox's store, as a merge with another store would, where casting each would be slow.
import { Database } from "bun:sqlite";
import type { Sandbox } from "./sandbox.ts";

export const STORE = ".local/share/ljos/ljos.db";
const FIRST_DAY = Date.UTC(2024, 0, 1);

export const pastId = (index: number) => `d-p${String(index).padStart(7, "0")}`;

/** When a past decision was filed. Its ballots follow within 100 ms, and its outcome after 500. */
export const pastTime = (index: number) => FIRST_DAY + 1000 * index;

/** Runs writes on the store as one transaction. `add` inserts a row. */
export async function editStore(box: Sandbox, edit: (add: (table: string, row: object) => void, db: Database) => void) {
  await box.ok(["decisions", "--open"]);
  using db = new Database(box.path(STORE));
  const add = (table, row) => {
    const names = Object.keys(row);
    db.query(`INSERT INTO ${table} (${names}) VALUES (${names.map(() => "?")})`).run(...Object.values(row));
  };
  db.transaction(() => edit(add, db))();
}

export const pastBallot = (index: number, { voter, model, choice }, seat: number) => ({
  ...{ decision: pastId(index), id: `b${seat}`, voter, persona: voter, session: `s${index}-${seat}`, evidence: "env" },
  ...{ model, choice, blind: 1, is_check: 0, at: pastTime(index) + 1 + seat },
  why: `The reason of ${voter}, which runs to a sentence or two, as reasons do. `.repeat(3),
});

/** Adds the cases as closed decisions, `pastId(0)` first. */
export function addHistory(box: Sandbox, cases) {
  return editStore(box, (add) => {
    for (const [index, { options, votes, truth }] of cases.entries()) {
      const [id, at] = [pastId(index), pastTime(index)];
      add("decisions", {
        id,
        title: `Question ${index}`,
        options: JSON.stringify(options),
        about: "[]",
        share: 0,
        parts: 0,
        at,
      });
      for (const [seat, vote] of votes.entries()) add("ballots", pastBallot(index, vote, seat));
      add("outcomes", { decision: id, id: "o", outcome: truth, at: at + 500 });
    }
  });
}
