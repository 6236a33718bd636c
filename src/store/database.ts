import { Database } from "bun:sqlite";
import { mkdirSync } from "node:fs";
import { codeOf, failed, messageOf } from "../system/errors.ts";
import { dataDir } from "../system/paths.ts";
import { MIGRATIONS } from "./migrations.ts";

/** "ljos" in ASCII. It tells a store from any other SQLite file. */
const APPLICATION_ID = 0x6c6a6f73;
const LOCK_WAIT_MS = 10_000;

let opened: Database | undefined;

export const storePath = (): string => `${dataDir()}/ljos.db`;

/** The store, opened and brought up to date on first use. */
export function store(): Database {
  opened ??= open();
  return opened;
}

/** Runs checks and writes as one step that no other process can come between. It is on disk when this returns. */
export function writing<T>(work: () => T): T {
  return transaction(store(), "IMMEDIATE", work);
}

/** Runs several reads against one state of the store. */
export function reading<T>(work: () => T): T {
  return transaction(store(), "DEFERRED", work);
}

/** Adds a row. The column names are the object's keys, which are never a user's text. */
export function insert(table: string, row: Record<string, string | number | boolean | null>): void {
  const columns = Object.keys(row);
  store()
    .query(`INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map(() => "?").join()})`)
    .run(...Object.values(row));
}

/** Crockford's base 32, which leaves out the letters that are misread as digits. */
const ID_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz";

export function randomId(length = 16): string {
  let id = "";
  for (const byte of crypto.getRandomValues(new Uint8Array(length))) id += ID_LETTERS[byte % 32];
  return id;
}

/** One that is nested joins the one around it. Bun's own wrapper prepares nine statements first, which `vote` feels. */
function transaction<T>(db: Database, kind: "IMMEDIATE" | "DEFERRED", work: () => T): T {
  if (db.inTransaction) return work();
  db.run(`BEGIN ${kind}`);
  try {
    const result = work();
    db.run("COMMIT");
    return result;
  } catch (error) {
    try {
      // After a full disk SQLite has ended the transaction, but restores the file only when it is next read.
      db.run(db.inTransaction ? "ROLLBACK" : "SELECT count(*) FROM sqlite_schema");
    } catch {
      // The next command restores it, and the first error is the one that names the cause.
    }
    throw error;
  }
}

function open(): Database {
  try {
    mkdirSync(dataDir(), { recursive: true, mode: 0o700 });
  } catch (error) {
    throw Object.assign(new Error(messageOf(error)), {
      code: codeOf(error) === "ENOSPC" ? "SQLITE_FULL" : "SQLITE_CANTOPEN",
    });
  }
  // The default rollback journal keeps the store one file, which can be copied, and read from inside a sandbox.
  const db = new Database(storePath(), { create: true, strict: true });
  db.run(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON`);
  if (transaction(db, "DEFERRED", () => versionOf(db)) < MIGRATIONS.length) {
    transaction(db, "IMMEDIATE", () => {
      for (const migration of MIGRATIONS.slice(versionOf(db))) db.run(migration);
      db.run(`PRAGMA user_version = ${MIGRATIONS.length}; PRAGMA application_id = ${APPLICATION_ID}`);
    });
  }
  return db;
}

function versionOf(db: Database): number {
  const numberFrom = (sql: string): number => Number(db.query(sql).values()[0]?.[0]);
  const [version, application] = [numberFrom("PRAGMA user_version"), numberFrom("PRAGMA application_id")];
  if (application !== APPLICATION_ID && (version !== 0 || numberFrom("SELECT count(*) FROM sqlite_schema") > 0)) {
    throw failed(`${storePath()} is another program's database. Move it away, and ljos will start a new store.`);
  }
  if (version > MIGRATIONS.length) {
    throw failed(
      `${storePath()} was written by a newer ljos (format ${version}; this one reads up to ${MIGRATIONS.length}). ` +
        "Upgrade ljos. The store was not changed.",
    );
  }
  return version;
}
