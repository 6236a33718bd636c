import { insert, store } from "./database.ts";

/** Where a decision's diff came from, so that it can be taken again and compared. */
export interface DiffSource {
  /** As the user gave it. */
  rev: string;
  /** The commit that the change starts from. */
  base: string;
  /** The commit that a range ends at; null when the change ends at the work tree. */
  head: string | null;
  digest: string;
}

export interface Decision {
  id: string;
  title: string;
  options: string[];
  about: string[];
  quorum: number | null;
  share: boolean;
  cwd: string | null;
  branch: string | null;
  commit: string | null;
  diff: DiffSource | null;
  /** How many parts it was filed with. A store that got it by `sync` has none of them unless it was shared. */
  parts: number;
  supersedes: string | null;
  at: number;
}

/** A piece of a decision's material. `files` is the summary that opens a diff. */
export interface Part {
  kind: "body" | "attachment" | "files" | "diff";
  name: string;
  text: string;
}

export interface Outcome {
  /** Null closes the decision without scoring it. */
  outcome: string | null;
  at: number;
}

type Row = Omit<Decision, "options" | "about" | "share" | "commit" | "diff"> & {
  options: string;
  about: string;
  share: number;
  commit_id: string | null;
  diff: string | null;
};

const IS_OPEN = `NOT EXISTS (SELECT 1 FROM outcomes WHERE decision = d.id)`;

export function insertDecision({ options, about, commit, diff, ...plain }: Decision): void {
  insert("decisions", {
    ...plain,
    options: JSON.stringify(options),
    about: JSON.stringify(about),
    commit_id: commit,
    diff: diff && JSON.stringify(diff),
  });
}

export function insertParts(decision: string, parts: readonly Part[]): void {
  for (const [position, part] of parts.entries()) insert("parts", { decision, position, ...part });
}

/** Notes that a decision belongs to a repository on this machine, named by its git directory. */
export function placeDecision(repo: string, decision: string): void {
  store().query("INSERT OR IGNORE INTO places (repo, decision) VALUES (?, ?)").run(repo, decision);
}

export function decisionsByPrefix(prefix: string, limit: number): Decision[] {
  const sql = "SELECT * FROM decisions WHERE id >= ?1 AND id < ?1 || '~' ORDER BY id LIMIT ?2";
  return store().query<Row, [string, number]>(sql).all(prefix, limit).map(fromRow);
}

/** Newest first. `open` means without an outcome. */
export function listDecisions(filter: { repo?: string; open?: boolean; limit?: number }): Decision[] {
  const sql = `SELECT * FROM decisions d
    WHERE (?1 IS NULL OR id IN (SELECT decision FROM places WHERE repo = ?1)) AND (NOT ?2 OR ${IS_OPEN})
    ORDER BY at DESC, id LIMIT ?3`;
  return store()
    .query<Row, [string | null, boolean, number]>(sql)
    .all(filter.repo ?? null, filter.open ?? false, filter.limit ?? -1)
    .map(fromRow);
}

export function partsOf(decision: string): Part[] {
  const sql = "SELECT kind, name, text FROM parts WHERE decision = ? ORDER BY position";
  return store().query<Part, [string]>(sql).all(decision);
}

/** The outcome in force: the latest, since a later one corrects an earlier. */
export function outcomeOf(decision: string): Outcome | undefined {
  const sql = "SELECT outcome, at FROM outcomes WHERE decision = ? ORDER BY at DESC, id DESC LIMIT 1";
  return store().query<Outcome, [string]>(sql).get(decision) ?? undefined;
}

/** The decision that was filed to replace this one. */
export function successorOf(decision: string): string | undefined {
  const sql = "SELECT id FROM decisions WHERE supersedes = ? ORDER BY at DESC LIMIT 1";
  return store().query<{ id: string }, [string]>(sql).get(decision)?.id;
}

function fromRow({ options, about, share, commit_id, diff, ...plain }: Row): Decision {
  return {
    ...plain,
    options: JSON.parse(options),
    about: JSON.parse(about),
    share: share === 1,
    commit: commit_id,
    diff: diff === null ? null : JSON.parse(diff),
  };
}
