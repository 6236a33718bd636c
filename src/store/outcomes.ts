// Outcomes in the order of time, and the ballots that they score.
// A `+` before `at` keeps SQLite off the index of times, where that of the decision is the narrow one.
import type { Ballot } from "./ballots.ts";
import { insert, randomId, store } from "./database.ts";

/** A closed decision, as it stood at some time. */
export interface Closed {
  id: string;
  options: string[];
  /** Null where it was void. */
  outcome: string | null;
  /** When its first outcome was recorded. */
  closedAt: number;
  /** When its latest one was. */
  correctedAt: number;
}

/** A ballot without its reason, which can be long. */
export type BareBallot = Pick<
  Ballot,
  "voter" | "persona" | "session" | "harness" | "model" | "choice" | "blind" | "at"
>;

export const END_OF_TIME = Number.MAX_SAFE_INTEGER;
/** How many of the latest outcomes are searched for misses, so that a brief stays quick on a large store. */
const MISSES_REACH = 500;

const oneTime = (sql: string, ...values: (string | number)[]): number | undefined =>
  store()
    .query<{ time: number | null }, (string | number)[]>(sql)
    .get(...values)?.time ?? undefined;

/** Dates it after every ballot and outcome in the store, whatever the clock says, so that it moves no verdict. */
export function insertOutcome(decision: string, outcome: string | null): void {
  const last = Math.max(oneTime("SELECT max(at) AS time FROM ballots") ?? 0, lastOutcomeBefore(END_OF_TIME) ?? 0);
  insert("outcomes", { decision, id: randomId(), outcome, at: Math.max(Date.now(), last + 1) });
}

export function lastOutcomeBefore(time: number): number | undefined {
  return oneTime("SELECT max(at) AS time FROM outcomes WHERE at < ?", time);
}

export function closingTime(decision: string): number | undefined {
  return oneTime("SELECT min(+at) AS time FROM outcomes WHERE decision = ?", decision);
}

/** Among the decisions that were closed by `after` and corrected between then and `until`: when the first closed. */
export function firstCorrected(after: number, until: number): number | undefined {
  const sql = `SELECT min(+earlier.at) AS time FROM outcomes later CROSS JOIN outcomes earlier USING (decision)
    WHERE later.at > ?1 AND later.at <= ?2 AND +earlier.at <= ?1`;
  return oneTime(sql, after, until);
}

/** The decisions closed after one time and up to another, in that order, with the outcome then in force. */
export function closedBetween(after: number, until: number, latest = -1): Closed[] {
  const sql = `SELECT d.id, d.options, o.at AS closedAt,
      (SELECT max(+at) FROM outcomes WHERE decision = d.id AND +at <= ?2) AS correctedAt,
      (SELECT outcome FROM outcomes WHERE decision = d.id AND +at <= ?2 ORDER BY +at DESC, id DESC LIMIT 1) AS outcome
    FROM outcomes o CROSS JOIN decisions d ON d.id = o.decision
    WHERE o.at > ?1 AND o.at <= ?2
      AND NOT EXISTS (SELECT 1 FROM outcomes WHERE decision = d.id AND (+at, id) < (o.at, o.id))
    ORDER BY o.at DESC, o.decision DESC LIMIT ?3`;
  return store()
    .query<Omit<Closed, "options"> & { options: string }, [number, number, number]>(sql)
    .all(after, until, latest)
    .map((row) => ({ ...row, options: JSON.parse(row.options) }))
    .reverse();
}

/** The unwithdrawn ballots that were cast before a decision closed, earliest first. A merge can bring later ones. */
export function ballotsInTime(decision: string, closedAt: number): BareBallot[] {
  const sql = `SELECT voter, persona, session, harness, model, choice, blind, at FROM ballots b
    WHERE decision = ?1 AND +at <= ?2 AND NOT EXISTS (SELECT 1 FROM withdrawals WHERE decision = ?1 AND ballot = b.id)
    ORDER BY id`;
  // Over a whole history, sorting here is quicker than in SQLite.
  return store()
    .query<Omit<BareBallot, "blind"> & { blind: number }, [string, number]>(sql)
    .all(decision, closedAt)
    .map((row) => ({ ...row, blind: row.blind === 1 }))
    .sort((a, b) => a.at - b.at);
}

/** Closed decisions on which a persona chose against the outcome in force, the latest first. */
export function lastMisses(persona: string, count: number): { id: string; title: string; outcome: string }[] {
  const sql = `SELECT d.id, d.title, o.outcome
    FROM (SELECT * FROM outcomes ORDER BY at DESC LIMIT ${MISSES_REACH}) o CROSS JOIN decisions d ON d.id = o.decision
    WHERE NOT EXISTS (SELECT 1 FROM outcomes WHERE decision = d.id AND (+at, id) > (o.at, o.id))
      AND EXISTS (SELECT 1 FROM ballots WHERE decision = d.id AND persona = ?1 AND blind AND choice != o.outcome
        AND id NOT IN (SELECT ballot FROM withdrawals WHERE decision = d.id))
    ORDER BY o.at DESC, d.id LIMIT ?2`;
  return store().query<{ id: string; title: string; outcome: string }, [string, number]>(sql).all(persona, count);
}
