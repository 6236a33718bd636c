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
  const sql = "SELECT max(at) AS last FROM absences WHERE decision = ?";
  const last = store().query<{ last: number | null }, [string]>(sql).get(decision)?.last ?? 0;
  insert("absences", { decision, id: randomId(), persona, reason, at: Math.max(Date.now(), last + 1) });
}

/** Notes that personas are being seated again. An empty reason takes back the one before it. */
export function clearAbsences(decision: string, personas: readonly string[]): void {
  const absent = absencesOf(decision);
  for (const persona of personas) if (absent.has(persona)) insertAbsence(decision, persona, "");
}

/** Why each persona's last run gave no ballot. */
export function absencesOf(decision: string): Map<string, string> {
  const sql = "SELECT persona, reason FROM absences WHERE decision = ? ORDER BY at, id";
  const latest = new Map(store().query<unknown, [string]>(sql).values(decision) as [string, string][]);
  return new Map([...latest].filter(([, reason]) => reason !== ""));
}
