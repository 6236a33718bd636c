// Items between brackets, with commas between them: JSON's objects and arrays, TOML's arrays and inline tables.
import { indentAt, lineEnd, lineEnding, lineStart, type Range, splice } from "./syntax.ts";

const COMMENTS = /\/\*[\s\S]*?\*\/|(\/\/|#).*/g;

export interface CommaList {
  /** With its brackets. */
  range: Range;
  items: Range[];
  /** Where the comma after each item is, if it has one. */
  commas: (number | undefined)[];
}

/** An item's text: on lines of its own at this indentation or, with none, on one line. */
export type Render = (indent?: string) => string;

/** Adds a last item, laid out like the one before. With a `step` of indentation, an empty list is opened out. */
export function append(text: string, list: CommaList, render: Render, step?: string): string {
  const close = list.range[1] - 1;
  const last = list.items.at(-1);
  const comma = list.commas.at(-1);
  const eol = lineEnding(text);
  // A comment stays with the item that it follows.
  const content = text.slice(0, close).trimEnd().length;
  const closesLater = lineEnd(text, content) < close;
  const end = closesLater ? lineEnd(text, content) : content;
  const onOwnLine = (indent: string): string => `${eol}${indent}${render(indent)}`;
  if (!last) {
    if (step === undefined && !closesLater) return splice(text, [end, end], render());
    const outer = indentAt(text, list.range[0]);
    return splice(text, [end, end], onOwnLine(outer + (step ?? "  ")) + (closesLater ? "" : eol + outer));
  }
  const indent = text.slice(lineStart(text, last[0]), last[0]);
  if (indent.trim()) {
    if (comma === undefined) return splice(text, [last[1], last[1]], `, ${render()}`);
    return splice(text, [comma + 1, comma + 1], ` ${render()},`);
  }
  if (comma !== undefined) return splice(text, [end, end], `${onOwnLine(indent)},`);
  return splice(splice(text, [end, end], onOwnLine(indent)), [last[1], last[1]], ",");
}

/** Takes out an item with its comma and the space before it. Comments stay. */
export function removeItem(text: string, { range, items, commas }: CommaList, index: number): string {
  const item = items[index];
  if (!item) return text;
  const [own, earlier] = [commas[index], commas[index - 1]];
  const rest = own === undefined ? text : splice(text, [own, own + 1]);
  const gap = rest.slice((earlier ?? range[0]) + 1, item[0]);
  // The line break before the item goes too, unless that would pull the rest of its line into a comment.
  const followsLineComment = gap.match(COMMENTS)?.at(-1)?.startsWith("/*") === false;
  const keepsBreak = followsLineComment && rest.slice(item[1], lineEnd(rest, item[1])).trim() !== "";
  const space = keepsBreak ? "" : (/(\r?\n)?[ \t]*$/.exec(gap)?.[0] ?? "");
  const removed = splice(rest, [item[0] - space.length, item[1]]);
  return own === undefined && earlier !== undefined ? splice(removed, [earlier, earlier + 1]) : removed;
}
