// The files and commits of a sync ref, read and written with git's plumbing, so that no index or identity is needed.
import { failed } from "../system/errors.ts";
import { oneLine } from "../system/text.ts";
import { NO_HOOKS } from "./remote.ts";

/** About how much of the record is in memory at once. */
const BATCH_BYTES = 4 * 1024 * 1024;
/** fast-import builds on a named ref, and writes none that was reset at the end. */
const UNWRITTEN_REF = "refs/ljos/pending";

export interface TreeFile {
  path: string;
  blob: string;
}

export function filesAt(commit: string): TreeFile[] {
  const listing = plumbing(["ls-tree", "-r", "-z", "--full-tree", commit]).toString();
  return Array.from(listing.matchAll(/\d+ (\w+) (\w+)\t([^\0]+)\0/g)).flatMap(([, type, blob = "", path = ""]) =>
    type === "blob" ? { path, blob } : [],
  );
}

/** The files with their bytes, a batch at a time. */
export function* readFiles(files: readonly TreeFile[]): Generator<(TreeFile & { bytes: Buffer })[]> {
  if (files.length === 0) return;
  const names = (some: readonly TreeFile[]): string => some.map(({ blob }) => `${blob}\n`).join("");
  const sizes = plumbing(["cat-file", "--batch-check=%(objectsize)"], names(files)).toString().split("\n");
  const sized = files.map((file, index) => ({ ...file, size: Number(sizes[index]) }));
  const absent = sized.find(({ size }) => Number.isNaN(size));
  if (absent) throw failed(`This clone has lost the object ${absent.blob}. Run \`git fsck\`, or sync a fresh clone.`);
  for (const batch of batches(sized, ({ size }) => size)) {
    const output = plumbing(["cat-file", "--batch"], names(batch));
    let end = -1;
    yield batch.map(({ size, ...file }) => {
      const start = output.indexOf("\n", end + 1) + 1;
      end = start + size;
      return { ...file, bytes: output.subarray(start, end) };
    });
  }
}

export interface Change {
  path: string;
  /** Null removes the file. */
  text: string | null;
}

/** Commits changes on top of a commit, and moves no ref. Gives the last commit; with no changes, the parent. */
export function commitChanges(parent: string | undefined, changes: Iterable<Change>): string | undefined {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const quoted = (path: string): string => `"${path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  let tip = parent;
  for (const batch of batches(changes, ({ text }) => text?.length ?? 0)) {
    const script = [
      `commit ${UNWRITTEN_REF}\nmark :1\ncommitter ljos <ljos@invalid> now\n${data("Add to the record\n")}`,
      tip ? `from ${tip}\n` : "",
      ...batch.map(({ path, text }) =>
        text === null ? `D ${quoted(path)}\n` : `M 100644 inline ${quoted(path)}\n${data(text)}`,
      ),
      `\nget-mark :1\nreset ${UNWRITTEN_REF}\n\ndone\n`,
    ];
    tip = plumbing(["fast-import", "--quiet", "--done", "--date-format=now"], script.join("")).toString().trim();
  }
  return tip;
}

function* batches<T>(items: Iterable<T>, sizeOf: (item: T) => number): Generator<T[]> {
  let batch: T[] = [];
  let size = 0;
  for (const item of items) {
    batch.push(item);
    size += sizeOf(item);
    if (size < BATCH_BYTES) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Unlike `git()`, this gives bytes, and all of them. */
function plumbing(args: readonly string[], input = ""): Buffer {
  const { success, stdout, stderr } = Bun.spawnSync(["git", ...NO_HOOKS, ...args], { stdin: Buffer.from(input) });
  if (!success) throw failed(`git ${args[0]} failed: ${oneLine(stderr.toString(), 300)}. The store has lost nothing.`);
  return stdout;
}
