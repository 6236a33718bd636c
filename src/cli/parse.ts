// Strict argument parsing, once for all commands. citty's own parser lets unknown flags, surplus arguments and missing
// values through, drops repeats, and takes `-h` in a value for help, so its definitions are read here instead.

import { decodeText, readUpTo } from "../system/bytes.ts";
import { badInput } from "../system/errors.ts";
import { LIMITS, tooLarge } from "../system/limits.ts";
import { nearest, oneLine } from "../system/text.ts";
import type { Arg, Args } from "./command.ts";

type Values = Record<string, boolean | number | string | string[] | undefined>;

/** A flag with its value, or a positional argument. */
interface Token {
  flag?: string;
  value?: string;
}

/** What is never taken for the value of the flag before it. */
const LONG_FLAG = /^--([a-z][\w-]*(=|$)|$)/i;

/** The values of a command's arguments, or "help" when that was asked for. */
export function parseCommandLine(command: string, args: Args, argv: readonly string[]): Values | "help" {
  const flags = Object.keys(args).filter((name) => args[name]?.type !== "positional");
  const positionals = Object.keys(args).filter((name) => !flags.includes(name));
  const tokens = tokenize(args, argv);
  if (tokens.some(({ flag }) => flag === "--help" || flag === "-h")) return "help";
  const mistake = (problem: string): Error => badInput(`${problem} See \`ljos ${command} --help\`.`);

  const values: Values = {};
  for (const { flag, value } of tokens) {
    const name = flag === undefined ? positionals.shift() : flags.find((known) => flag === `--${known}`);
    const arg = name === undefined ? undefined : args[name];
    if (name === undefined || !arg) throw mistake(unexpected({ flag, value }, flags));
    const label = flag ?? name.toUpperCase();
    if (arg.type === "boolean") {
      if (value !== undefined) throw mistake(`${label} takes no value.`);
      values[name] = true;
      continue;
    }
    if (value === undefined)
      throw mistake(`${label} needs a value. Write one that looks like a flag as ${label}=VALUE.`);
    const earlier = values[name];
    if (arg.as === "many" || arg.as === "list") {
      values[name] = [...(Array.isArray(earlier) ? earlier : []), ...(arg.as === "list" ? value.split(",") : [value])];
    } else if (earlier !== undefined) {
      throw mistake(`${label} was given twice, and takes one value.`);
    } else {
      values[name] = arg.as && arg.as !== "text" ? toNumber(label, arg, value) : value;
    }
  }

  const absent = Object.entries(args).find(([name, { required }]) => required && values[name] === undefined);
  if (absent) throw mistake(`${flags.includes(absent[0]) ? `--${absent[0]}` : absent[0].toUpperCase()} is missing.`);
  const [piped, second] = Object.keys(args).filter((name) => args[name]?.as === "text" && values[name] === "-");
  if (second) throw mistake(`Only one text can come from stdin, and both ${piped} and ${second} are "-".`);
  if (piped) values[piped] = readStdin();
  return values;
}

function tokenize(args: Args, argv: readonly string[]): Token[] {
  const tokens: Token[] = [];
  const rest = [...argv];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (word === "--") return [...tokens, ...rest.map((value) => ({ value }))];
    // A sentence or a number that starts with a dash is no flag.
    const [, flag, inline] = /^(--?[a-z][^\s=]*)(?:=(.*))?$/is.exec(word) ?? [];
    const wantsNext = flag && inline === undefined && args[flag.slice(2)]?.type === "string";
    if (!flag) tokens.push({ value: word });
    else tokens.push({ flag, value: wantsNext && !LONG_FLAG.test(rest[0] ?? "--") ? rest.shift() : inline });
  }
  return tokens;
}

function unexpected({ flag, value = "" }: Token, flags: readonly string[]): string {
  const typed = oneLine(flag ?? value, 60);
  const meant = nearest(typed.replace(/^-+/, ""), flags);
  const hint = meant ? ` Did you mean --${meant}?` : "";
  if (flag !== undefined) return `Unknown flag ${typed}.${hint}`;
  return `Unexpected argument "${typed}".${hint || " Put a text of several words in quotes."}`;
}

function toNumber(label: string, { as }: Arg, text: string): number {
  const value = /^\s*-?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : Number.NaN;
  const [valid, wanted] =
    as === "count"
      ? [Number.isSafeInteger(value) && value >= 1, "a whole number, 1 or more"]
      : as === "seconds"
        ? [value > 0, "a number of seconds above 0"]
        : [Number.isFinite(value), "a number, such as 0.8"];
  if (!valid) throw badInput(`${label} takes ${wanted}, not "${oneLine(text, 60)}".`);
  return value;
}

/** Without the line end that closes it. No text may be longer than a decision's material. */
function readStdin(): string {
  const most = LIMITS.materialBytes + "\r\n".length;
  const bytes = readUpTo(0, most + 1);
  if (bytes.length > most) throw tooLarge("The text on stdin", LIMITS.materialBytes);
  return decodeText(bytes, "The text on stdin").replace(/\r?\n$/, "");
}
