// The second half of a sync: what the store has that the remote lacks, as a commit on top of the remote's.
import { reading } from "../store/database.ts";
import { placedIn, type SyncedEntry, travellingCount } from "../store/synced.ts";
import { entryPath, entryRecords, entryText } from "./entries.ts";
import { type Change, commitChanges, filesAt } from "./objects.ts";

/** A decision of which something leaves. It tells nothing of how anyone voted. */
export interface Leaving {
  id: string;
  title: string;
  /** The remote does not have the decision yet. */
  new: boolean;
  records: number;
  /** The bodies, diffs and attachments that go with it. */
  material: string[];
}

/** A file that stays `blocked` is never written over, since it may hold ballots that this store lacks. */
export function findLeaving(repo: string, held: ReadonlyMap<string, number>, blocked: ReadonlySet<string>): Leaving[] {
  return reading(() =>
    [...new Set([...placedIn(repo), ...held.keys()])].flatMap((id) => {
      const records = travellingCount(id) - (held.get(id) ?? 0);
      if (records <= 0 || blocked.has(entryPath(id))) return [];
      const [decision, ...rest] = entryRecords(id, held.has(id) ? ["decision"] : ["decision", "part"]);
      const material = rest.flatMap(({ kind, name }) => (kind === "files" ? [] : String(name || kind)));
      return { id, title: String(decision?.title), new: !held.has(id), records, material };
    }),
  );
}

/** Writes each leaving decision's file whole: the store has merged the old one, so the new one holds all that it did. */
export function commitLeaving(
  parent: string | undefined,
  leaving: readonly Leaving[],
  removed: readonly string[],
): { tip: string | undefined; entries: SyncedEntry[] } {
  const written: Omit<SyncedEntry, "blob">[] = [];
  function* changes(): Generator<Change> {
    for (const path of removed) yield { path, text: null };
    for (const { id } of leaving) {
      const records = reading(() => entryRecords(id));
      written.push({ decision: id, records: records.length });
      yield { path: entryPath(id), text: entryText(records) };
    }
  }
  const tip = commitChanges(parent, changes());
  const blobs = new Map((tip && leaving.length > 0 ? filesAt(tip) : []).map(({ path, blob }) => [path, blob]));
  return { tip, entries: written.map((entry) => ({ ...entry, blob: blobs.get(entryPath(entry.decision)) ?? "" })) };
}
