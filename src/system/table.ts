import { parse } from "csv-parse/sync";
import { badInput, codeOf, LjosError, messageOf } from "./errors.ts";
import { readText } from "./files.ts";
import { fold, listed, oneLine, plural } from "./text.ts";

/** A row's trimmed cell in the named column; empty where the file has no such column. */
export type Cells = (column: string) => string;

const SEPARATORS = [",", ";", "\t", "|"];

/** Visits each row of a CSV file below its header, which is the first line that names the required columns. */
export function readTable(path: string, required: readonly string[], visit: (cells: Cells, row: number) => void): void {
  const text = readText(path)?.replace(/\r\n?/g, "\n");
  if (text === undefined) throw badInput(`There is no file ${path}. Check the path.`);
  const header = findHeader(path, text, required);
  let columns: string[] | undefined;
  const onRecord = (record: string[], { lines: row }: { lines: number }): undefined => {
    const names = columns;
    if (!names) {
      columns = record.map(fold);
      const twice = required.find((name) => columns?.indexOf(name) !== columns?.lastIndexOf(name));
      if (twice) throw rowError(path, row, `two columns are named ${twice}. Rename one.`);
    } else if (
      record.slice(names.length).some(Boolean) ||
      required.some((name) => names.indexOf(name) >= record.length)
    ) {
      const counts = `it has ${plural(record.length, "cell")} and the header has ${names.length}`;
      throw rowError(path, row, `${counts}. Complete it, or quote any cell that holds the separator.`);
    } else {
      visit((column) => record[names.indexOf(column)]?.trim() ?? "", row);
    }
  };
  try {
    // The titles are blanked, since a stray quote in one would run on into the table.
    parse("\n".repeat(header.row - 1) + text.slice(header.offset), {
      delimiter: header.separator,
      trim: header.separator !== "\t",
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
      on_record: onRecord,
    });
  } catch (error) {
    if (error instanceof LjosError || !codeOf(error)) throw error;
    throw badInput(`${path} is not valid CSV. ${messageOf(error)}.`);
  }
}

export const rowError = (path: string, row: number, problem: string): LjosError =>
  badInput(`${path}, row ${row}: ${problem}`);

function findHeader(
  path: string,
  text: string,
  required: readonly string[],
): { row: number; offset: number; separator: string } {
  let offset = 0;
  const readings = text.split("\n", 100).flatMap((line, index) => {
    const place = { line, row: index + 1, offset };
    offset += line.length + 1;
    return SEPARATORS.map((separator) => {
      const names = line.split(separator).map((cell) => fold(cell.replaceAll('"', "")));
      return { ...place, separator, absent: required.filter((name) => !names.includes(name)) };
    });
  });
  const [best] = readings.filter(({ line }) => line.trim()).sort((a, b) => a.absent.length - b.absent.length);
  const needs = `It needs a header with the columns ${listed(required)}, separated by commas.`;
  if (!best) throw badInput(`${path} is empty. ${needs}`);
  if (best.absent.length > 0) {
    throw rowError(path, best.row, `no column ${listed(best.absent, "or")} in "${oneLine(best.line, 80)}". ${needs}`);
  }
  return best;
}
