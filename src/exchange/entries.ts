// A decision's file on the sync ref: what may leave this machine, and what may arrive.
import { isAbsolute } from "node:path";
import { keyOf, type RecordType, recordsOf, type StoredRecord } from "../store/records.ts";
import { TRAVELLING } from "../store/synced.ts";
import { baseName } from "../system/paths.ts";
import { BadLine, formatRecords } from "./format.ts";
import { type Added, mergeRecords } from "./merge.ts";
import type { CheckedRecord } from "./schemas.ts";

/** The folders of an absolute path, outside a URL. */
const FOLDERS = /(?<![\w:/…])\/(?:[^\s/"'`:]+\/)+/g;

export const entryPath = (decision: string): string => `${decision.slice(2, 4)}/${decision}.jsonl`;

/** The decision whose file this is. */
export function decisionAt(path: string): string | undefined {
  const decision = baseName(path).replace(/\.jsonl$/, "");
  return decision.startsWith("d-") && entryPath(decision) === path ? decision : undefined;
}

/** All of a decision that may leave, the decision itself first. */
export function entryRecords(decision: string, types: readonly RecordType[] = [...TRAVELLING, "part"]): StoredRecord[] {
  const records = types.flatMap((type) => [...recordsOf(type, decision)]);
  return records.filter(({ type }) => type !== "part" || records[0]?.share).map(withoutPaths);
}

export const entryText = (records: readonly StoredRecord[]): string => [...formatRecords(records)].join("");

function withoutPaths(record: StoredRecord): StoredRecord {
  if (record.type === "decision") return { ...record, cwd: null };
  if (record.type === "absence") return { ...record, reason: String(record.reason).replace(FOLDERS, "…/") };
  const name = String(record.name);
  const outside = record.type === "part" && (isAbsolute(name) || name.includes("../"));
  return outside ? { ...record, name: baseName(name) } : record;
}

/** Takes a file's records into the store. Throws `BadLine` for any record that `entryRecords` would not have sent. */
export function mergeEntry(decision: string, bytes: Uint8Array): { added: Added; records: number } {
  const keys = new Set<string>();
  let shared = false;
  const objection = (record: CheckedRecord): string | undefined => {
    if (keys.size === 0 && record.type !== "decision") return "the first record is not the decision";
    keys.add(keyOf(record));
    const owner = record.type === "decision" ? record.id : "decision" in record && record.decision;
    if (owner !== decision) return `the ${record.type} is not of the decision that the file is named for`;
    if (record.type === "decision") shared = record.share;
    if (record.type === "decision" && record.cwd !== null) return "the decision's `cwd` must be null";
    const travels = TRAVELLING.includes(record.type) || (record.type === "part" && shared);
    return travels ? undefined : `a ${record.type} of this decision does not travel`;
  };
  const added = mergeRecords([bytes], objection);
  if (keys.size === 0) throw new BadLine(2, "there is no decision");
  return { added, records: keys.size };
}
