// A change as it stood when it was filed.
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, rmSync, statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import type { Decision, DiffSource, Part } from "../store/decisions.ts";
import { badInput } from "../system/errors.ts";
import { commitOf, findRepository, git, gitLine, type Repository } from "../system/git.ts";
import { LIMITS, tooLarge } from "../system/limits.ts";
import type { RunOptions } from "../system/spawn.ts";
import { oneLine, plural } from "../system/text.ts";
import { type ChangedFile, changedFiles, patchOf } from "./diff-files.ts";

export interface Change {
  source: DiffSource;
  parts: Part[];
  untracked: string[];
}

/** The change since the merge base with `rev`, uncommitted and untracked work included, or that of a range `A..B`. */
export async function takeDiff(rev: string, cwd: string): Promise<Change> {
  const repo = await findRepository(cwd);
  if (!repo)
    throw badInput(`--diff needs a git repository, and ${cwd} is not in one. Run it there, or use --attach FILE.`);
  const ends = await resolveEnds(rev, repo.root);
  return withChange(repo, ends, async (range, options, untracked) => {
    const files = await changedFiles(range, options);
    if (files.length === 0) {
      throw badInput(`Nothing has changed against ${rev}. Name the branch that this change is to join, or HEAD~1.`);
    }
    const parts = await partsOfChange(rev, range, files, options);
    return { source: { rev, ...ends, digest: await digestOf(range, options) }, parts, untracked };
  });
}

/** What to say when the work tree no longer holds the change that an open decision was filed with. */
export async function staleDiffWarning({ id, diff, cwd }: Decision): Promise<string | undefined> {
  if (!diff || diff.head !== null) return undefined;
  const repo = await findRepository(cwd !== null && existsSync(cwd) ? cwd : undefined);
  // Where the change cannot be taken again, nothing is known to differ.
  const now = repo && (await withChange(repo, diff, digestOf).catch(() => undefined));
  if (!now || now === diff.digest) return undefined;
  return `The work tree no longer matches the diff filed with ${id}. \`ljos panel --again ${id}\` asks about it as it is now.`;
}

/** A filed diff's parts, from this clone. Gives none where it lacks either end, as it does for uncommitted work. */
export async function retakeDiff({ rev, base, digest }: DiffSource): Promise<Part[]> {
  const repo = await findRepository();
  const [range, options] = [[base, digest], { cwd: repo?.root }];
  const files = repo && (await changedFiles(range, options).catch(() => undefined));
  return files ? partsOfChange(rev, range, files, options) : [];
}

async function partsOfChange(rev: string, range: string[], files: ChangedFile[], options: RunOptions): Promise<Part[]> {
  const patch = await patchOf(range, files, options);
  if (Buffer.byteLength(patch) > LIMITS.materialBytes) throw tooLarge(`The diff against ${rev}`, LIMITS.materialBytes);
  const summary: Part = { kind: "files", name: "", text: summarise(files) };
  return patch ? [summary, { kind: "diff", name: "", text: patch }] : [summary];
}

type Ends = Pick<DiffSource, "base" | "head">;

async function resolveEnds(rev: string, cwd: string): Promise<Ends> {
  const [from = "", to] = rev.split(/\.{2,3}/, 2);
  const shallow = async (): Promise<boolean> =>
    (await gitLine(["rev-parse", "--is-shallow-repository"], cwd)) === "true";
  const deepen = "This clone is shallow: run `git fetch --unshallow`, or check out with `fetch-depth: 0` in CI.";
  const commit = async (name: string): Promise<string> => {
    // A CI checkout has the target branch only as the remote's.
    const found = (await commitOf(name, cwd)) ?? (await commitOf(`origin/${name}`, cwd));
    if (found) return found;
    const fix = (await shallow()) ? deepen : "Check the name with `git branch --all`, or fetch or commit it first.";
    throw badInput(`git knows no revision "${oneLine(name, 80)}". ${fix}`);
  };
  const [start, end] = [await commit(from || "HEAD"), await commit(to || "HEAD")];
  const base = await gitLine(["merge-base", start, end], cwd);
  if (base) return { base, head: to === undefined ? null : end };
  const fix = (await shallow()) ? deepen : "Name a revision that this branch started from.";
  throw badInput(`${from || "HEAD"} and ${to || "HEAD"} have no commit in common. ${fix}`);
}

/**
 * Gives `use` two trees to compare. The work tree is staged in an index and an object folder of their own, so the
 * repository is left exactly as it was.
 */
async function withChange<T>(
  repo: Repository,
  { base, head }: Ends,
  use: (range: string[], options: RunOptions, untracked: string[]) => Promise<T>,
): Promise<T> {
  const cwd = repo.root;
  if (head !== null) return use([base, head], { cwd }, []);
  const scratch = mkdtempSync(`${tmpdir()}/ljos-diff-`);
  try {
    const index = resolve(cwd, (await gitLine(["rev-parse", "--git-path", "index"], cwd)) ?? "");
    const indexStat = statSync(index, { throwIfNoEntry: false });
    if (indexStat) {
      copyFileSync(index, `${scratch}/index`);
      // git rereads the files that are as new as its index, so the copy must be no newer.
      utimesSync(`${scratch}/index`, indexStat.atime, indexStat.mtime);
    }
    mkdirSync(`${scratch}/objects`);
    const env = {
      GIT_INDEX_FILE: `${scratch}/index`,
      GIT_OBJECT_DIRECTORY: `${scratch}/objects`,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(`${repo.gitDir}/objects`),
    };
    const others = await git(["ls-files", "--others", "--exclude-standard", "-z"], { cwd });
    const settings = ["-c", "core.safecrlf=false", "-c", "core.splitIndex=false", "-c", "core.looseCompression=0"];
    await git([...settings, "add", "--all"], { cwd, env });
    const tree = (await git([...settings, "write-tree"], { cwd, env })).trim();
    return await use([base, tree], { cwd, env }, others.split("\0").filter(Boolean));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** The id of the tree that the change ends at. */
async function digestOf(range: string[], options: RunOptions): Promise<string> {
  return (await git(["rev-parse", `${range[1]}^{tree}`], options)).trim();
}

function summarise(files: readonly ChangedFile[]): string {
  const sum = (key: "added" | "removed"): number => files.reduce((total, file) => total + file[key], 0);
  const lines = files.map(({ path, from, added, removed, leftOut }) => {
    const name = [from, path].flatMap((one) =>
      one === undefined ? [] : [/[\n"]/.test(one) ? JSON.stringify(one) : one],
    );
    return `${name.join(" -> ")}  ${leftOut ? `(${leftOut}, left out)` : `+${added} -${removed}`}`;
  });
  return [`${plural(files.length, "file")} changed, +${sum("added")} -${sum("removed")}`, ...lines].join("\n");
}
