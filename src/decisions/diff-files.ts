// The files of a change, and the patch of those worth reading. Only git's plumbing is used, with every option that it
// takes from config spelled out, so that the user's settings change nothing.
import { git } from "../system/git.ts";
import { baseName } from "../system/paths.ts";
import type { RunOptions } from "../system/spawn.ts";

export interface ChangedFile {
  path: string;
  /** Its name before a rename. */
  from?: string;
  added: number;
  removed: number;
  leftOut?: "binary" | "generated";
}

const DIFF_TREE = `-c core.quotePath=false -c core.attributesFile=/dev/null -c diff.suppressBlankEmpty=false
  diff-tree -r --find-renames -l1000 --no-color --no-ext-diff --no-textconv --diff-algorithm=myers --indent-heuristic
  --ignore-submodules=none --abbrev=12 -O/dev/null`.split(/\s+/);

const GENERATED =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|(bun|yarn|deno|Cargo|poetry|uv|Pipfile|Gemfile|composer|flake|Podfile|pubspec|mix)\.lock)$|\.min\.(js|css)$|\.(js|css)\.map$|\.pb\.go$|_pb2\.py$/;

export async function changedFiles(range: readonly string[], options: RunOptions): Promise<ChangedFile[]> {
  const numstat = await diffTree(["--numstat", "-z", ...range], options);
  const entries = [...numstat.matchAll(/([\d-]+)\t([\d-]+)\t(?:\0([^\0]+)\0)?([^\0]+)\0/g)];
  const marked = await generatedAttributes(
    entries.map((entry) => entry[4] ?? ""),
    options,
  );
  // Were its own attributes believed, a change could mark itself as generated and go unread.
  const trusted = !entries.some((entry) => baseName(entry[4] ?? "") === ".gitattributes");
  return entries.map(([, added, removed, from, path = ""]) => {
    const generated = (trusted ? marked.get(path) : undefined) ?? GENERATED.test(baseName(path));
    const leftOut = added === "-" ? "binary" : generated ? "generated" : undefined;
    return { path, from, added: Number(added) || 0, removed: Number(removed) || 0, leftOut };
  });
}

export function patchOf(range: readonly string[], files: readonly ChangedFile[], options: RunOptions): Promise<string> {
  const excluded = files
    .flatMap(({ path, from, leftOut }) => (leftOut ? [path, from ?? path] : []))
    .map((path) => `:(exclude,literal)${path}`);
  const format = ["--patch", "--unified=3", "--src-prefix=a/", "--dst-prefix=b/"];
  return diffTree([...format, ...range, "--", ...new Set(excluded)], options);
}

/** Runs where there is no `.gitattributes` and no index to hold one, so that only its content makes a file binary. */
async function diffTree(args: readonly string[], options: RunOptions): Promise<string> {
  const cwd = (await git(["rev-parse", "--absolute-git-dir"], options)).replace(/\n$/, "");
  const bare = { GIT_DIR: cwd, GIT_WORK_TREE: cwd, GIT_INDEX_FILE: `${cwd}/no-index` };
  const env = { ...options.env, ...bare, GIT_DIFF_OPTS: undefined, GIT_LITERAL_PATHSPECS: undefined };
  return git([...DIFF_TREE, ...args], { cwd, env });
}

/** What `.gitattributes` says of `linguist-generated`, for the paths of which it says anything. */
async function generatedAttributes(paths: string[], options: RunOptions): Promise<Map<string, boolean>> {
  const args = ["-c", "core.attributesFile=/dev/null", "check-attr", "-z", "--stdin", "linguist-generated"];
  const output = await git(args, { ...options, stdin: paths.map((path) => `${path}\0`).join("") });
  const answers = [...output.matchAll(/([^\0]+)\0[^\0]+\0([^\0]*)\0/g)].filter(
    ([, , value]) => value !== "unspecified",
  );
  return new Map(answers.map(([, path = "", value]) => [path, value === "set" || value === "true"]));
}
