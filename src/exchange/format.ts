// The JSON Lines that `export` writes, and that each file on a sync ref holds: a header, records, and an end.

import { EXIT, LjosError } from "../system/errors.ts";
import { type JsonObject, parseObject, safeJson } from "../system/json.ts";
import { formatBytes, LIMITS } from "../system/limits.ts";

const VERSION = 1;
/** JSON spells a control character in six bytes. */
const LONGEST_LINE = 8 * LIMITS.materialBytes;
const NEWLINE = 0x0a;
/** It drops a byte order mark. */
const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** What is wrong with one line. Whoever reads the lines adds where they came from. */
export class BadLine extends LjosError {
  constructor(
    line: number,
    problem: string,
    /** Nothing is wrong but the age of this ljos. */
    readonly newer = false,
  ) {
    super(EXIT.usage, `line ${line}: ${problem}`);
  }
}

export function* formatRecords(records: Iterable<object>): Generator<string> {
  yield `{"type":"ljos","version":${VERSION}}\n`;
  for (const record of records) yield `${safeJson(record)}\n`;
  yield `{"type":"end"}\n`;
}

/** Each record with its line's number. Several exports may follow one another, as `cat` leaves them. */
export function* parseRecords(chunks: Iterable<Uint8Array>): Generator<[JsonObject, number]> {
  let state: "empty" | "inside" | "ended" = "empty";
  let last = 1;
  for (const [bytes, line] of linesOf(chunks)) {
    const text = decode(bytes, line);
    if (!text.trim()) continue;
    last = line;
    const value = parseObject(text);
    if (state !== "inside") {
      checkHeader(value, line, state);
      state = "inside";
    } else if (!value) {
      throw new BadLine(line, "it is not a whole JSON object. It was cut off or edited");
    } else if (value.type === "ljos") {
      throw new BadLine(line, "an export starts here, and the one before it has no end line. That one was cut off");
    } else if (value.type === "end") {
      state = "ended";
    } else {
      yield [value, line];
    }
  }
  if (state === "empty") throw new BadLine(last, "the file is empty, and an export never is");
  if (state === "inside") throw new BadLine(last, "the file stops here, before its end line. It was cut off");
}

function checkHeader(value: JsonObject | undefined, line: number, state: "empty" | "ended"): void {
  if (value?.type !== "ljos") {
    const header = "the header that `ljos export` starts with";
    throw new BadLine(
      line,
      state === "empty" ? `it is not ${header}` : `it follows the end line, and is not ${header}`,
    );
  }
  const { version } = value;
  if (typeof version === "number" && version > VERSION) {
    const formats = `format ${version}; this one reads up to ${VERSION}`;
    throw new BadLine(line, `a newer ljos wrote it (${formats}). Upgrade ljos`, true);
  }
  if (version !== VERSION) throw new BadLine(line, "the header's `version` is not that of any format");
}

function decode(bytes: Uint8Array, line: number): string {
  try {
    return UTF8.decode(bytes);
  } catch {
    throw new BadLine(line, "it is not UTF-8 text. It was cut off, or saved in another encoding");
  }
}

function* linesOf(chunks: Iterable<Uint8Array>): Generator<[Uint8Array, number]> {
  let line = 1;
  let begun: Uint8Array[] = [];
  let size = 0;
  for (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      const rest = chunk.subarray(start, end);
      yield [size > 0 ? Buffer.concat([...begun, rest]) : rest, line++];
      [begun, size, start] = [[], 0, end + 1];
    }
    begun.push(chunk.subarray(start));
    size += chunk.length - start;
    if (size > LONGEST_LINE) throw new BadLine(line, `it is over the limit of ${formatBytes(LONGEST_LINE)}`);
  }
  yield [Buffer.concat(begun), line];
}
