import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import type { Decision } from "../store/decisions.ts";
import { badInput } from "../system/errors.ts";
import { findRepository, git, tryGit } from "../system/git.ts";
import { folderOnDisk, type PersonaFolder } from "./personas.ts";

/**
 * A team's own personas. On a change they are read from its base revision, so that the change cannot pick its
 * reviewers. A folder outside the repository is read as it is.
 */
export async function teamFolder(dir: string, { diff }: Decision): Promise<PersonaFolder> {
  const repo = diff ? await findRepository() : undefined;
  const inside = repo && pathWithin(repo.root, resolve(dir));
  if (!diff || !repo || inside === undefined) {
    if (statSync(dir, { throwIfNoEntry: false })?.isDirectory()) return folderOnDisk(resolve(dir), false);
    throw badInput(`--personas takes a folder of NAME.md files, and ${dir} is not one.`);
  }
  const options = { cwd: repo.root };
  const tree = `${diff.base}:${inside}`;
  const listing = await tryGit(["ls-tree", "-z", "--name-only", tree], options);
  if (listing.code !== 0) {
    throw badInput(
      `${dir} is not a folder in the base revision ${diff.base.slice(0, 12)}. A change cannot bring its own ` +
        "reviewers: merge the folder first, or name one outside the repository.",
    );
  }
  return {
    path: `${diff.base.slice(0, 12)}:${inside}`,
    files: listing.stdout.split("\0").filter(Boolean),
    read: async (file) =>
      (await git(["cat-file", "blob", `${tree}${inside && "/"}${file}`], options)).replace(/^\ufeff/, ""),
    withBuiltIns: false,
  };
}

/** The path from the root, by the outermost folder that is the root: a link that the change adds is not followed. */
function pathWithin(root: string, path: string): string | undefined {
  let inside: string | undefined;
  for (let folder = path; ; folder = dirname(folder)) {
    const real = existsSync(folder) ? realpathSync(folder) : undefined;
    if (real === root || real?.startsWith(`${root}/`)) inside = relative(root, resolve(real, relative(folder, path)));
    if (folder === dirname(folder)) return inside;
  }
}
