// The store's rows as records, the form in which they leave it and come back.
import { store } from "./database.ts";

interface Kind {
  table: string;
  /** The fields that tell one record from another. */
  key: readonly string[];
  /** The other fields. Two records with one key must agree in these. */
  fields?: readonly string[];
  /** Fields that two stores may rightly hold differently. Each keeps the value that it had first. */
  loose?: readonly string[];
}

const words = (text: string): string[] => text.split(" ");

/** Each kind comes after those that it refers to. */
const KINDS = {
  decision: {
    table: "decisions",
    key: ["id"],
    fields: words("title options about quorum share branch commit diff parts supersedes at"),
    loose: ["cwd"],
  },
  part: { table: "parts", key: ["decision", "position"], fields: ["kind", "text"], loose: ["name"] },
  place: { table: "places", key: ["repo", "decision"] },
  seat: { table: "seats", key: ["decision", "persona"], loose: ["at"] },
  ballot: {
    table: "ballots",
    key: ["decision", "id"],
    fields: words(
      "voter persona session evidence harness model choice why confidence blind check seconds tokens cost at",
    ),
  },
  withdrawal: { table: "withdrawals", key: ["decision", "ballot"], loose: ["at"] },
  look: { table: "looks", key: ["decision", "id"], fields: ["session", "persona", "at"] },
  absence: { table: "absences", key: ["decision", "id"], fields: ["persona", "at"], loose: ["reason"] },
  outcome: { table: "outcomes", key: ["decision", "id"], fields: ["outcome", "at"] },
  lesson: { table: "lessons", key: ["persona", "id"], fields: ["text", "at"] },
  "dropped-lesson": { table: "dropped_lessons", key: ["lesson"], loose: ["at"] },
} as const satisfies Record<string, Kind>;

export type RecordType = keyof typeof KINDS;
export type StoredRecord = { type: RecordType; [field: string]: unknown };
type Cell = string | number | boolean | null;

export const RECORD_TYPES = Object.keys(KINDS) as RecordType[];

/** The fields whose own names are words of SQL. */
const COLUMNS: Record<string, string> = { commit: "commit_id", check: "is_check" };
const JSON_FIELDS = ["options", "about", "diff"];
const FLAG_FIELDS = ["share", "blind", "check"];

const columnOf = (field: string): string => COLUMNS[field] ?? field;
export const tableOf = (type: RecordType): string => KINDS[type].table;
export const ownerColumnOf = (type: RecordType): string => (type === "decision" ? "id" : "decision");

function planOf({ table, key, fields = [], loose = [] }: Kind) {
  const all = [...key, ...fields, ...loose];
  const differing = fields.map(
    (field, index) => `WHEN ${columnOf(field)} IS NOT ?${key.length + index + 1} THEN '${field}'`,
  );
  return {
    all,
    compared: key.length + fields.length,
    json: all.filter((field) => JSON_FIELDS.includes(field)),
    flags: all.filter((field) => FLAG_FIELDS.includes(field)),
    select: `SELECT ${all.map((field) => `${columnOf(field)} AS "${field}"`).join()} FROM ${table}`,
    order: `ORDER BY ${key.join()}`,
    // OR IGNORE spares each row a journal of its own, which its triggers would otherwise need.
    insert: `INSERT OR IGNORE INTO ${table} (${all.map(columnOf).join()}) VALUES (${all.map(() => "?").join()})`,
    compare: `SELECT CASE WHEN 0 THEN NULL ${differing.join(" ")} END AS field FROM ${table}
      WHERE ${key.map((field, index) => `${field} = ?${index + 1}`).join(" AND ")}`,
  };
}

const PLANS = Object.fromEntries(RECORD_TYPES.map((type) => [type, planOf(KINDS[type])])) as Record<
  RecordType,
  ReturnType<typeof planOf>
>;

/** The records of one type, or only a decision's, in an order that every store shares. */
export function* recordsOf(type: RecordType, decision?: string): Generator<StoredRecord> {
  const { select, order, json, flags } = PLANS[type];
  const rows =
    decision === undefined
      ? store().query<Record<string, Cell>, []>(`${select} ${order}`).iterate()
      : store()
          .query<Record<string, Cell>, [string]>(`${select} WHERE ${ownerColumnOf(type)} = ? ${order}`)
          .all(decision);
  for (const row of rows) {
    const record: StoredRecord = { type, ...row };
    for (const field of json) record[field] = JSON.parse(String(row[field]));
    for (const field of flags) record[field] = row[field] === 1;
    yield record;
  }
}

/** What a record is known by, among all of every type. */
export const keyOf = (record: StoredRecord): string =>
  JSON.stringify([record.type, ...KINDS[record.type].key.map((field) => record[field])]);

/** Adds a record, unless the store has it. Where the store has another under its key, names a field that differs. */
export function addRecord(record: StoredRecord): "added" | "known" | { differs: string } {
  const { all, compared, insert, compare } = PLANS[record.type];
  const cells = all.map((field) => {
    const value = record[field];
    return (typeof value === "object" && value !== null ? JSON.stringify(value) : value) as Cell;
  });
  if (
    store()
      .query(insert)
      .run(...cells).changes > 0
  )
    return "added";
  const found = store()
    .query<{ field: string | null }, Cell[]>(compare)
    .get(...cells.slice(0, compared));
  return found?.field ? { differs: found.field } : "known";
}

export function hasBallot(decision: string, id: string): boolean {
  return store().query("SELECT 1 FROM ballots WHERE decision = ? AND id = ?").get(decision, id) !== null;
}
