// What `sync` has already merged, so that it reads and sends only what is new. Records are only ever added, so a count
// of them tells whether anything changed. Both tables are derived: without them, a sync just takes longer.
import { store } from "./database.ts";
import { ownerColumnOf, type RecordType, tableOf } from "./records.ts";

/** What travels of every decision. Its parts go too if it was filed with `--share`. */
export const TRAVELLING: readonly RecordType[] = [
  "decision",
  "seat",
  "ballot",
  "withdrawal",
  "look",
  "absence",
  "outcome",
];

/** A decision's file on a sync ref, all of whose records are in the store. */
export interface SyncedEntry {
  decision: string;
  blob: string;
  records: number;
}

/** A commit that held all that a repository had to send, while the store was of this size. */
export interface SyncedTip {
  tip: string;
  size: number;
}

const countIn = (type: RecordType): string => `SELECT count(*) FROM ${tableOf(type)}`;
const sum = (counts: readonly string[]): string => `SELECT ${counts.map((count) => `(${count})`).join(" + ")} AS total`;

const STORE_SIZE = sum([...TRAVELLING, "part" as const, "place" as const].map(countIn));
const TRAVELLING_COUNT = sum([
  ...TRAVELLING.map((type) => `${countIn(type)} WHERE ${ownerColumnOf(type)} = ?1`),
  `${countIn("part")} WHERE decision = (SELECT id FROM decisions WHERE id = ?1 AND share)`,
]);

export const storeSize = (): number => store().query<{ total: number }, []>(STORE_SIZE).get()?.total ?? 0;

export const travellingCount = (decision: string): number =>
  store().query<{ total: number }, [string]>(TRAVELLING_COUNT).get(decision)?.total ?? 0;

export function placedIn(repo: string): string[] {
  return store().query("SELECT decision FROM places WHERE repo = ?").values(repo).flat() as string[];
}

export function syncedEntries(): SyncedEntry[] {
  return store().query<SyncedEntry, []>("SELECT decision, blob, records FROM synced_entries").all();
}

export function noteSyncedEntry({ decision, blob, records }: SyncedEntry): void {
  const sql = "INSERT OR REPLACE INTO synced_entries (decision, blob, records) VALUES (?, ?, ?)";
  store().query(sql).run(decision, blob, records);
}

export function syncedTip(repo: string): SyncedTip | undefined {
  return store().query<SyncedTip, [string]>("SELECT tip, size FROM synced_repos WHERE repo = ?").get(repo) ?? undefined;
}

export function noteSyncedTip(repo: string, { tip, size }: SyncedTip): void {
  store().query("INSERT OR REPLACE INTO synced_repos (repo, tip, size) VALUES (?, ?, ?)").run(repo, tip, size);
}
