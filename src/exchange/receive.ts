// The first half of a sync: the files of a commit, merged into the store.
import { writing } from "../store/database.ts";
import { placeDecision } from "../store/decisions.ts";
import { noteSyncedEntry, placedIn, syncedEntries } from "../store/synced.ts";
import { attempting, rehearsing } from "../store/undoable.ts";
import { decisionAt, mergeEntry } from "./entries.ts";
import { BadLine } from "./format.ts";
import type { Added } from "./merge.ts";
import { filesAt, readFiles, type TreeFile } from "./objects.ts";

/** A file that could not be merged. Nothing of it is in the store. */
export interface Unreadable {
  path: string;
  problem: string;
  /** A newer ljos wrote it. */
  newer: boolean;
}

export interface Receipt {
  added: Added[];
  /** For each decision on the remote, how many of this store's records of it are there. */
  held: Map<string, number>;
  unreadable: Unreadable[];
}

/** Each file is all or nothing. The lock is taken a batch at a time, so that a long sync keeps no voter waiting. */
export function receive(repo: string, tip: string | undefined, dryRun: boolean): Receipt {
  const receipt: Receipt = { added: [], held: new Map(), unreadable: [] };
  const merged = new Map(syncedEntries().map((entry) => [entry.decision, entry]));
  const placed = new Set(placedIn(repo));
  const unread: TreeFile[] = [];
  for (const file of tip ? filesAt(tip) : []) {
    const entry = merged.get(decisionAt(file.path) ?? "");
    if (entry?.blob === file.blob && placed.has(entry.decision)) receipt.held.set(entry.decision, entry.records);
    else unread.push(file);
  }

  const take = ({ path, blob, bytes }: TreeFile & { bytes: Buffer }): void => {
    const decision = decisionAt(path) ?? "";
    try {
      const { added, records } = attempting(() => mergeEntry(decision, bytes));
      placeDecision(repo, decision);
      noteSyncedEntry({ decision, blob, records });
      receipt.added.push(added);
      receipt.held.set(decision, dryRun ? records - added.records : records);
    } catch (error) {
      if (!(error instanceof BadLine)) throw error;
      receipt.unreadable.push({ path, problem: error.message, newer: error.newer });
    }
  };
  for (const batch of readFiles(unread)) (dryRun ? rehearsing : writing)(() => batch.forEach(take));
  return receipt;
}
