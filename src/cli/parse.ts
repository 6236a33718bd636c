// Strict argument parsing, once for all commands. citty's own parser lets unknown flags, surplus arguments and missing
// values through, so its definitions are read here with the tokenizer that it is built on.
import { parseArgs } from "node:util";
import { badInput } from "../system/errors.ts";
import { decodeText, readUpTo } from "../system/files.ts";
import { LIMITS, tooLarge } from "../system/limits.ts";
import { nearest, oneLine } from "../system/text.ts";
import type { Arg, Args } from "./command.ts";

type Values = Record<string, boolean | number | string | string[] | undefined>;

const FLAG = /^--[a-z][\w-]*(=|$)/i;

/** The values of a command's arguments, or "help" when that was asked for. */
export function parseCommandLine(command: string, args: Args, argv: readonly string[]): Values | "help" {
  const flags = Object.keys(args).filter((name) => args[name]?.type !== "positional");
  const positionals = Object.keys(args).filter((name) => !flags.includes(name));
  const { tokens } = parseArgs({
    // A sentence or a number that starts with a dash is not a cluster of short flags.
    args: argv.map((word) => (/^-[^=]*\s|^-[\d.]/.test(word) ? "text" : word)),
    options: Object.fromEntries(flags.map((name) => [name, { type: args[name]?.type as "string" | "boolean" }])),
    strict: false,
    tokens: true,
  });
  if (tokens.some((token) => token.kind === "option" && ["--help", "-h"].includes(token.rawName))) return "help";
  const mistake = (problem: string): Error => badInput(`${problem} See \`ljos ${command} --help\`.`);

  const values: Values = {};
  for (const token of tokens) {
    if (token.kind === "option-terminator") continue;
    const word = argv[token.index] ?? "";
    const name = token.kind === "option" ? flags.find((flag) => token.rawName === `--${flag}`) : positionals.shift();
    const arg = name === undefined ? undefined : args[name];
    if (name === undefined || !arg) throw mistake(unexpected(token.kind === "option" ? word : undefined, word, flags));
    const label = token.kind === "option" ? `--${name}` : name.toUpperCase();
    if (token.kind === "option" && arg.type === "boolean") {
      if (token.inlineValue) throw mistake(`${label} takes no value.`);
      values[name] = true;
      continue;
    }
    const separate = token.kind === "option" && !token.inlineValue;
    const value = separate ? argv[token.index + 1] : token.kind === "option" ? token.value : word;
    if (value === undefined || (separate && (FLAG.test(value) || value === "--"))) {
      throw mistake(`${label} needs a value. Write one that looks like a flag as ${label}=VALUE.`);
    }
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

function unexpected(flag: string | undefined, word: string, flags: readonly string[]): string {
  const typed = oneLine(flag?.split("=")[0] ?? word, 60);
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
