// What the outcomes up to some time have taught, kept to save replaying them. The table is derived:
// triggers delete every row that a new outcome, ballot, withdrawal or look would have changed.
import { store } from "./database.ts";

export interface Snapshot {
  /** It holds every outcome up to and including this time. */
  at: number;
  saved: string;
  /** A milestone of a long history, which stays. Of the others only the newest do. */
  lasting: boolean;
}

const PASSING_KEPT = 8;

export function snapshotBy(time: number, format: string): Pick<Snapshot, "at" | "saved"> | undefined {
  const sql = "SELECT at, saved FROM snapshots WHERE at <= ? AND format = ? ORDER BY at DESC LIMIT 1";
  return store().query<Pick<Snapshot, "at" | "saved">, [number, string]>(sql).get(time, format) ?? undefined;
}

/**
 * Reads one state of the store, and keeps the snapshots taken from it unless the store is read-only, full or busy.
 * Both are one transaction, or an import could come between and leave a snapshot stale.
 */
export function readAndKeep<T>(format: string, read: () => { result: T; snapshots: Snapshot[] }): T {
  const db = store();
  if (db.inTransaction) return read().result;
  const patience = db.query<{ timeout: number }, []>("PRAGMA busy_timeout").get()?.timeout;
  let done: { result: T } | undefined;
  try {
    return db
      .transaction(() => {
        const { result, snapshots } = read();
        if (snapshots.length === 0) return result;
        done = { result };
        db.run("PRAGMA busy_timeout = 50");
        keep(format, snapshots);
        return result;
      })
      .deferred();
  } catch (error) {
    if (done) return done.result;
    throw error;
  } finally {
    if (done) db.run(`PRAGMA busy_timeout = ${patience}`);
  }
}

function keep(format: string, snapshots: readonly Snapshot[]): void {
  const add = store().query("INSERT OR REPLACE INTO snapshots (at, format, lasting, saved) VALUES (?, ?, ?, ?)");
  for (const { at, lasting, saved } of snapshots) add.run(at, format, lasting, saved);
  const prune = `DELETE FROM snapshots WHERE format != ?
    OR rowid IN (SELECT rowid FROM snapshots WHERE NOT lasting ORDER BY rowid DESC LIMIT -1 OFFSET ?)`;
  store().query(prune).run(format, PASSING_KEPT);
}
