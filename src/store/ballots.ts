import { insert, randomId, store } from "./database.ts";

export interface Ballot {
  id: string;
  decision: string;
  /** The persona, else the harness, else the login. */
  voter: string;
  persona: string | null;
  session: string;
  evidence: string;
  harness: string | null;
  model: string | null;
  /** Null abstains. */
  choice: string | null;
  why: string;
  confidence: number | null;
  blind: boolean;
  /** Cast for a command's exit code. */
  check: boolean;
  seconds: number | null;
  tokens: number | null;
  cost: number | null;
  at: number;
}

/** A session has been shown another's ballot. */
export interface Look {
  session: string;
  persona: string | null;
  at: number;
}

type Row = Omit<Ballot, "blind" | "check"> & { blind: number; is_check: number };

export function insertBallot({ check, ...plain }: Ballot): void {
  insert("ballots", { ...plain, is_check: check });
}

export function insertWithdrawal({ decision, id }: Ballot, at: number): void {
  insert("withdrawals", { decision, ballot: id, at });
}

export function insertLook(decision: string, { session, persona, at }: Look): void {
  insert("looks", { decision, id: randomId(), session, persona, at });
}

/** The ballots that were not withdrawn, earliest first. A merge can leave several of one voice among them. */
export function unwithdrawnBallots(decision: string): Ballot[] {
  const sql = `SELECT * FROM ballots WHERE decision = ?1
    AND id NOT IN (SELECT ballot FROM withdrawals WHERE decision = ?1) ORDER BY at, id`;
  return store()
    .query<Row, [string]>(sql)
    .all(decision)
    .map(({ blind, is_check, ...plain }) => ({ ...plain, blind: blind === 1, check: is_check === 1 }));
}

/** Whoever has cast on a decision, whether or not the ballot stands. */
export function votersOn(decision: string): Pick<Ballot, "session" | "persona">[] {
  const sql = "SELECT session, persona FROM ballots WHERE decision = ?";
  return store().query<Pick<Ballot, "session" | "persona">, [string]>(sql).all(decision);
}

export function looksAt(decision: string): Look[] {
  return store().query<Look, [string]>("SELECT session, persona, at FROM looks WHERE decision = ?").all(decision);
}

/**
 * The time for a decision's next ballot or look: now, and after every earlier one and every outcome, even if the clock
 * has gone back.
 */
export function nextTime(decision: string): number {
  const sql = `SELECT max(at) AS last FROM
    (SELECT at FROM ballots WHERE decision = ?1 UNION ALL SELECT at FROM looks WHERE decision = ?1
      UNION ALL SELECT max(at) FROM outcomes)`;
  const last = store().query<{ last: number | null }, [string]>(sql).get(decision)?.last ?? 0;
  return Math.max(Date.now(), last + 1);
}
