// A decision's roster, and why a persona on it gave no ballot.
import { insert, randomId, store } from "./database.ts";

export function addToRoster(decision: string, personas: readonly string[]): void {
  const add = store().query("INSERT OR IGNORE INTO seats (decision, persona, at) VALUES (?, ?, ?)");
  for (const persona of personas) add.run(decision, persona, Date.now());
}

export function rosterOf(decision: string): string[] {
  return store()
    .query<{ persona: string }, [string]>("SELECT persona FROM seats WHERE decision = ? ORDER BY persona")
    .all(decision)
    .map(({ persona }) => persona);
}

export function insertAbsence(decision: string, persona: string, reason: string): void {
  insert("absences", { decision, id: randomId(), persona, reason, at: Date.now() });
}

/** The latest reason for each persona whose run gave no ballot. */
export function absencesOf(decision: string): Map<string, string> {
  const sql = "SELECT persona, reason FROM absences WHERE decision = ? ORDER BY at, id";
  return new Map(store().query<unknown, [string]>(sql).values(decision) as [string, string][]);
}
