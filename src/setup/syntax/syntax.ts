// Editing a settings file in place. Libraries parse it and say where each value is; their own edits are not used,
// since they move comments and reflow neighbours, and then `offboard` could not give the file back as it was.
import type { JsonObject } from "../../system/json.ts";

/** Keys and list positions, from the top of a file. */
export type Path = readonly (string | number)[];

export type Range = readonly [start: number, end: number];

export interface Syntax {
  /** A file with nothing in it. */
  empty: string;
  /** Throws an error that says where and why the text does not parse. */
  parse(text: string): JsonObject;
  /** Adds a key, or an item at the end of a list. Its parent is there already, or can go unwritten. */
  add(text: string, at: Path, value: unknown): string;
  replace(text: string, at: Path, value: unknown): string;
  /** Undoes `add` exactly, but for the space inside a parent that was empty. */
  remove(text: string, at: Path): string;
  /** For a syntax in which a table can go unwritten above its subtables: takes out a header with no key under it. */
  removeBareHeader?(text: string, at: Path): string;
  /** Where a value is written, if it stands in one place. */
  rangeOf(text: string, at: Path): Range | undefined;
}

export function splice(text: string, [start, end]: Range, inserted = ""): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

export const lineEnding = (text: string): string => /\r?\n/.exec(text)?.[0] ?? "\n";

export const lineStart = (text: string, offset: number): number => text.slice(0, offset).lastIndexOf("\n") + 1;

export const lineEnd = (text: string, offset: number): number => offset + text.slice(offset).search(/\r?\n|$/);

/** The space that opens the line at an offset. */
export const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineStart(text, offset)))?.[0] ?? "";

export function valueAt(root: unknown, at: Path): unknown {
  return at.reduce((value, key) => (value as Record<string | number, unknown> | null | undefined)?.[key], root);
}
