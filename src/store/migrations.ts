// The store's format. Entry N takes a store from version N to N + 1; a released entry is never edited.
// Rows are only ever added, and their ids are random, so that two stores merge as a union. Times are in milliseconds.

/** A row that joins a closed decision, as a merge can bring, voids the snapshots that hold that decision's outcome. */
const voidsSnapshots = (table: string, decision = "decision"): string => `
  CREATE TRIGGER ${table}_void_snapshots AFTER INSERT ON ${table} BEGIN
    DELETE FROM snapshots WHERE at >= (SELECT min(+at) FROM outcomes WHERE decision = NEW.${decision});
  END;`;

export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE decisions (
    id TEXT PRIMARY KEY, title TEXT NOT NULL, options TEXT NOT NULL, about TEXT NOT NULL, quorum INTEGER,
    share INTEGER NOT NULL, cwd TEXT, branch TEXT, commit_id TEXT, diff TEXT, parts INTEGER NOT NULL,
    supersedes TEXT, at INTEGER NOT NULL
  ) WITHOUT ROWID;
  CREATE INDEX decisions_supersedes ON decisions (supersedes) WHERE supersedes IS NOT NULL;

  CREATE TABLE parts (
    decision TEXT NOT NULL, position INTEGER NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (decision, position)
  );

  CREATE TABLE places (repo TEXT NOT NULL, decision TEXT NOT NULL, PRIMARY KEY (repo, decision)) WITHOUT ROWID;

  CREATE TABLE seats (
    decision TEXT NOT NULL, persona TEXT NOT NULL, at INTEGER NOT NULL, PRIMARY KEY (decision, persona)
  ) WITHOUT ROWID;

  CREATE TABLE ballots (
    decision TEXT NOT NULL, id TEXT NOT NULL, voter TEXT NOT NULL, persona TEXT, session TEXT NOT NULL,
    evidence TEXT NOT NULL, harness TEXT, model TEXT, choice TEXT, confidence REAL, blind INTEGER NOT NULL,
    is_check INTEGER NOT NULL, seconds REAL, tokens INTEGER, cost REAL, at INTEGER NOT NULL, why TEXT NOT NULL,
    PRIMARY KEY (decision, id)
  );
  CREATE INDEX ballots_at ON ballots (at);

  CREATE TABLE withdrawals (
    decision TEXT NOT NULL, ballot TEXT NOT NULL, at INTEGER NOT NULL, PRIMARY KEY (decision, ballot)
  ) WITHOUT ROWID;

  CREATE TABLE looks (
    decision TEXT NOT NULL, id TEXT NOT NULL, session TEXT NOT NULL, persona TEXT, at INTEGER NOT NULL,
    PRIMARY KEY (decision, id)
  ) WITHOUT ROWID;

  CREATE TABLE absences (
    decision TEXT NOT NULL, id TEXT NOT NULL, persona TEXT NOT NULL, reason TEXT NOT NULL, at INTEGER NOT NULL,
    PRIMARY KEY (decision, id)
  ) WITHOUT ROWID;

  CREATE TABLE outcomes (
    decision TEXT NOT NULL, id TEXT NOT NULL, outcome TEXT, at INTEGER NOT NULL, PRIMARY KEY (decision, id)
  ) WITHOUT ROWID;
  CREATE INDEX outcomes_at ON outcomes (at);

  CREATE TABLE lessons (
    persona TEXT NOT NULL, id TEXT NOT NULL, text TEXT NOT NULL, at INTEGER NOT NULL, PRIMARY KEY (persona, id)
  );

  CREATE TABLE dropped_lessons (lesson TEXT PRIMARY KEY, at INTEGER NOT NULL) WITHOUT ROWID;

  CREATE TABLE synced_entries (decision TEXT PRIMARY KEY, blob TEXT NOT NULL, records INTEGER NOT NULL) WITHOUT ROWID;
  CREATE TABLE synced_repos (repo TEXT PRIMARY KEY, tip TEXT NOT NULL, size INTEGER NOT NULL) WITHOUT ROWID;

  CREATE TABLE snapshots (at INTEGER NOT NULL UNIQUE, format TEXT NOT NULL, lasting INTEGER NOT NULL, saved TEXT NOT NULL);
  CREATE TRIGGER outcomes_void_snapshots AFTER INSERT ON outcomes BEGIN
    DELETE FROM snapshots WHERE at >= NEW.at;
  END;
  ${voidsSnapshots("decisions", "id")}
  ${voidsSnapshots("ballots")}
  ${voidsSnapshots("withdrawals")}
  ${voidsSnapshots("looks")}
  `,
];
