// The store's format. Entry N takes a store from version N to N + 1; a released entry is never edited.
// Rows are only ever added, and their ids are random, so that two stores merge as a union. Times are in milliseconds.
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
  `,
];
