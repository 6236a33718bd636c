// Made-up records, for the tests, the benchmark and the kills.
import { Database } from "bun:sqlite";
import type { Sandbox } from "../support/sandbox.ts";

export const HEADER = { type: "ljos", version: 1 };
export const END = { type: "end" };
export const STORE = ".local/share/ljos/ljos.db";
const AT = Date.UTC(2025, 0);

export const decision = (fields = {}) => ({
  ...{ type: "decision", id: "d-aaaaaaaa", title: "Ship it?", options: ["ship", "hold"], about: [], quorum: null },
  ...{ share: false, cwd: null, branch: null, commit: null, diff: null, parts: 0, supersedes: null, at: AT },
  ...fields,
});

export const ballot = (persona: string, fields = {}) => ({
  ...{ type: "ballot", decision: "d-aaaaaaaa", id: `b-${persona}`, voter: persona, persona, session: `run:${persona}` },
  ...{ evidence: "run", harness: null, model: null, choice: "ship", why: "It holds up.", confidence: null },
  ...{ blind: true, check: false, seconds: null, tokens: null, cost: null, at: AT + 1 },
  ...fields,
});

export const outcome = (fields = {}) => ({
  ...{ type: "outcome", decision: "d-aaaaaaaa", id: "o-1", outcome: "ship", at: AT + 10 },
  ...fields,
});

export const lines = (records: unknown[]) =>
  records.map((record) => `${typeof record === "string" ? record : JSON.stringify(record)}\n`).join("");

export const exportOf = (records: unknown[]) => lines([HEADER, ...records, END]);

/** An export of closed decisions, each with a roster and five ballots whose reasons are of a usual length. */
export function largeExport(ballots: number, { repo = "", prefix = "" } = {}) {
  const records: unknown[] = [];
  const noise = (seed: string) => Bun.SHA256.hash(prefix + seed, "hex");
  for (let index = 0; index < ballots / 5; index++) {
    const id = `d-${noise(`${index}`).slice(0, 10)}`;
    const at = AT + index * 100;
    records.push(decision({ id, title: `Ship change ${index}?`, at }));
    if (repo) records.push({ type: "place", repo, decision: id });
    for (const persona of ["architect", "reviewer", "security", "skeptic", "tester"]) {
      const hash = noise(id + persona);
      const why = `${"The change is covered by tests, and the error path keeps the old file. ".repeat(3)}${hash}`;
      const cast = { decision: id, id: hash.slice(0, 16), session: `run:${hash.slice(16, 52)}`, why, at: at + 1 };
      records.push({ type: "seat", decision: id, persona, at });
      records.push(ballot(persona, { ...cast, choice: hash < "c" ? "ship" : "hold", confidence: 0.8, seconds: 31.5 }));
    }
    records.push(outcome({ decision: id, at: at + 2 }));
  }
  return exportOf(records);
}

export const parseLines = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Reads a sandbox's store directly, which is not a look. */
// biome-ignore lint/suspicious/noExplicitAny: tests assert on the shape
export function query(box: Sandbox, sql: string): any[] {
  using db = new Database(box.path(STORE));
  db.run("PRAGMA busy_timeout = 60000");
  return db.query(sql).all();
}
