// Files that are ljos's alone. Each says so in a comment, and one that does not is never touched.
import type { OwnFile, Part } from "../harnesses/installation.ts";
import { EXIT, LjosError } from "../system/errors.ts";
import { readText } from "../system/files.ts";
import { baseName } from "../system/paths.ts";
import type { Change } from "./changes.ts";

/** It holds the file's name, so that a copy under another name is the user's. */
const markOf = (path: string): string => `ljos writes ${baseName(path)}. Delete this line to keep your own version.`;

/** The change that writes a file, or nothing when its name is taken by one of the user's. */
export function writeOwn({ part, path, text }: OwnFile): Change | undefined {
  const found = readOwn(path);
  if (!found) return undefined;
  const comment = `${path.endsWith(".js") ? "//" : "#"} ${markOf(path)}\n`;
  const after = text.replace(/^(---\n)?/, (opening) => opening + comment).replace(/\n?$/, "\n");
  return { path, before: found.text, after, outdated: found.text === after ? [] : [part] };
}

/** The change that deletes a file, if ljos wrote it. */
export function removeOwn(part: Part, path: string): Change[] {
  const before = readOwn(path)?.text;
  return before === undefined ? [] : [{ path, before, after: undefined, outdated: [part] }];
}

function readOwn(path: string): { text: string | undefined } | undefined {
  try {
    const text = readText(path, true);
    return text === undefined || text.split("\n", 2).join().includes(markOf(path)) ? { text } : undefined;
  } catch (error) {
    // What is not UTF-8 is not ljos's.
    if (error instanceof LjosError && error.exit === EXIT.usage) return undefined;
    throw error;
  }
}
