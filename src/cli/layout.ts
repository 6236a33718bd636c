import { EXIT } from "../system/errors.ts";
import type { StatusRow } from "../system/status.ts";
import type { Output } from "./command.ts";
import { style, widthOf } from "./terminal.ts";

const STATUS_STYLES = { ok: style.green, warn: style.yellow, no: style.red };

/** Rows of cells, lined up. */
export function columns(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
  }
  const pad = (cell: string, index: number): string => cell + " ".repeat((widths[index] ?? 0) - widthOf(cell));
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

export const indent = (text: string, spaces: number): string => text.replace(/(?<=^|\n)(?=[^\n])/g, " ".repeat(spaces));

function statusLines(rows: readonly StatusRow[]): string {
  return columns(rows.map(({ status, name, detail }) => [STATUS_STYLES[status](status), name.padEnd(6), detail]));
}

/** Status rows as a command's output. Any `no` makes it exit 1. */
export function statusOutput(rows: readonly StatusRow[], data: unknown = rows): Output {
  return { data, text: statusLines(rows), exit: rows.some(({ status }) => status === "no") ? EXIT.failed : EXIT.done };
}
