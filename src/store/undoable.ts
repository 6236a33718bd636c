// Writes that may be taken back while the command goes on.
import { store } from "./database.ts";

/** Makes writes only to see what they would do. */
export function rehearsing(work: () => void): void {
  store().run("BEGIN IMMEDIATE");
  try {
    work();
  } finally {
    if (store().inTransaction) store().run("ROLLBACK");
  }
}

/** Within a transaction: if the work throws, only its own writes are taken back. */
export function attempting<T>(work: () => T): T {
  const db = store();
  db.query("SAVEPOINT attempt").run();
  try {
    return work();
  } catch (error) {
    // A full disk has already ended the whole transaction.
    if (db.inTransaction) db.query("ROLLBACK TO attempt").run();
    throw error;
  } finally {
    if (db.inTransaction) db.query("RELEASE attempt").run();
  }
}
