// A change to a file is worked out first and made later, so that it can be shown, checked or dropped.
import { existsSync, lstatSync, rmdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { Part } from "../harnesses/installation.ts";
import { failed, messageOf } from "../system/errors.ts";
import { listDir, readText, writeAtomic } from "../system/files.ts";
import { shortPath } from "../system/paths.ts";

export interface Change {
  path: string;
  /** Nothing stands for no file. */
  before: string | undefined;
  after: string | undefined;
  /** The parts of the set-up that it brings up to date. */
  outdated: Part[];
  /** A settings file, which may come to hold secrets. */
  shared?: boolean;
}

export const isReal = ({ before, after }: Change): boolean => before !== after;

export function apply({ path, before, after, shared }: Change): void {
  if (before === after) return;
  // A running harness rewrites its settings at any time.
  if (shared && readText(path, true) !== before) {
    throw failed(`${shortPath(path)} changed while ljos was editing it, and was left alone. Try again.`);
  }
  if (after !== undefined) writeAtomic(path, after, shared ? 0o600 : 0o644);
  else remove(path);
}

function remove(path: string): void {
  try {
    rmSync(path, { force: true });
  } catch (error) {
    throw failed(`Cannot remove ${path}: ${messageOf(error)}`);
  }
}

/** The folders that writing a file would make. */
export function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return existsSync(folder) ? [] : [...missingFolders(folder), folder];
}

/** Removes those that are empty, inner ones first. */
export function removeFolders(folders: readonly string[]): void {
  for (const folder of folders.toSorted().reverse()) {
    if (lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() && listDir(folder).length === 0) rmdirSync(folder);
  }
}

export async function diffOf(changes: readonly Change[]): Promise<string> {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import("diff");
  return changes
    .filter(isReal)
    .map(({ path, before, after, shared }) => {
      const name = (text: string | undefined): string => (text === undefined ? "/dev/null" : path);
      // The lines around a change may hold the user's tokens, and this output often goes to a model.
      const options = { context: shared ? 0 : 3, headerOptions: FILE_HEADERS_ONLY };
      return createTwoFilesPatch(name(before), name(after), before ?? "", after ?? "", undefined, undefined, options);
    })
    .join("");
}
