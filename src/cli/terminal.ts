// Everything that the command line prints goes through here.
import { fstatSync, writeSync } from "node:fs";
import { whenReady } from "../system/bytes.ts";
import { codeOf, failed, messageOf } from "../system/errors.ts";
import { safeJson } from "../system/json.ts";
import { printable } from "../system/text.ts";

export const STDOUT = 1;
export const STDERR = 2;

// A style is marked with Unicode noncharacters, and becomes an escape only after the text around it was made safe.
const SGR = ["0", "1", "2", "31", "32", "33"];
const FIRST_MARK = 0xfdd0;
const MARKS = /[\ufdd0-\ufdd5]/g;
const styled =
  (code: string) =>
  (text: string): string =>
    `${String.fromCharCode(FIRST_MARK + SGR.indexOf(code))}${text}${String.fromCharCode(FIRST_MARK)}`;

export const style = {
  bold: styled("1"),
  dim: styled("2"),
  red: styled("31"),
  green: styled("32"),
  yellow: styled("33"),
};

/** The columns that a text takes on screen. */
export const widthOf = (text: string): number => Bun.stringWidth(printable(text).replace(MARKS, ""));

export function isTerminal(fd: number): boolean {
  return fstatSync(fd).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(fd);
}

/** Prints lines for people. */
export function print(fd: number, text: string): void {
  if (!text) return;
  let colour: boolean | undefined;
  const safe = printable(text).replace(MARKS, (mark) => {
    colour ??= !process.env.NO_COLOR && process.env.TERM !== "dumb" && isTerminal(fd);
    return colour ? `\x1b[${SGR[mark.charCodeAt(0) - FIRST_MARK]}m` : "";
  });
  write(fd, safe.endsWith("\n") ? safe : `${safe}\n`);
}

export function printJson(data: unknown): void {
  write(STDOUT, `${safeJson(data, 2)}\n`);
}

/** Writes all of a text as it is, however slow the reader. Returns false once the reader has gone. */
export function write(fd: number, text: string | Uint8Array): boolean {
  const bytes = typeof text === "string" ? Buffer.from(text) : text;
  try {
    for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(fd, bytes, done));
    return true;
  } catch (error) {
    if (fd === STDERR || codeOf(error) === "EPIPE" || codeOf(error) === "ECONNRESET") return false;
    throw failed(`Cannot write the output: ${messageOf(error)}`);
  }
}
