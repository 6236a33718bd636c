// Choosing among the records that fit one argv. Pure: what the process table says is passed in.

import { fits, isLiteral } from "./command-pattern.ts";
import type { ShellCall } from "./shell-calls.ts";
import { sessionOf } from "./voice.ts";

/** What a process knows of the call that started it. */
export interface Clues {
  argv: readonly string[];
  /** The persona that the command itself names. */
  as?: string;
  /** The argv of each shell between this process and the harness. Any other program's holds words, and no line. */
  parents: readonly (readonly string[])[];
  /** One of those is a shell that was given its line with `-c`. */
  underLine: boolean;
}

export const fitting = (calls: readonly ShellCall[], argv: readonly string[]): ShellCall[] =>
  calls.filter(({ commands }) => commands.some(({ words }) => fits(words, argv)));

/** Keeps the calls whose line a parent shell was given, where there are any. */
export function byParentLine(calls: readonly ShellCall[], { parents }: Clues): ShellCall[] {
  if (calls.length < 2) return [...calls];
  const wasGiven = givenTo(parents);
  if (!calls.some(({ record }) => wasGiven(record.line))) return [...calls];
  // A call's shell can replace itself with an inner one, and then only the inner script is left to see.
  return calls.filter(
    ({ record, commands }) =>
      wasGiven(record.line) || commands.some(({ nested, source }) => nested && wasGiven(source)),
  );
}

/**
 * Drops a given line that is only part of a longer given one. A harness's own script around a line can make it look
 * longer, so this is for literal commands alone, where a wrong choice casts the same ballot.
 */
function byLongestLine(calls: ShellCall[], { argv, parents }: Clues): ShellCall[] {
  if (calls.length < 2 || readsStdin(argv) || !areLiteral(calls)) return calls;
  const wasGiven = givenTo(parents);
  const lengths = calls.map(({ record }) => (wasGiven(record.line) ? squash(record.line).length : 0));
  const longest = lengths.reduce((a, b) => Math.max(a, b));
  return calls.filter((_, index) => lengths[index] === longest || lengths[index] === 0);
}

/** The call to take, of the open ones that fit, newest first. `unclear` when a wrong choice could change a name. */
export function choose(open: readonly ShellCall[], clues: Clues): ShellCall | "unclear" {
  let left = byLongestLine(byParentLine(open, clues), clues).filter((call) => !isSomeoneElsesGuess(call, clues));
  left = prefer(left, ({ record }) => !clues.as || (record.persona ?? record.seat ?? clues.as) === clues.as);
  // With no shell above it, this process is the whole of its call: any earlier ljos command would have taken the record.
  if (clues.parents.length === 0 && areLiteral(left)) {
    left = prefer(left, ({ commands }) => commands.length === 1);
  }
  const callers = new Set(left.map(({ record }) => sessionOf(record)));
  if (callers.size > 1 && !areInterchangeable(left, clues.argv)) return "unclear";
  return prefer(left, ({ ended }) => !ended)[0] ?? "unclear";
}

/** Whether the calls do the very same thing, so that it does not matter whose process takes which. */
function areInterchangeable(calls: readonly ShellCall[], argv: readonly string[]): boolean {
  if (!areLiteral(calls)) return false;
  const acts = calls.map(({ record, commands }) =>
    readsStdin(argv) ? record.line : commands.map(({ words }) => words),
  );
  return new Set(acts.map((act) => JSON.stringify(act))).size === 1;
}

const areLiteral = (calls: readonly ShellCall[]): boolean => calls.every(({ commands }) => commands.every(isLiteral));

/** A text read from stdin comes from the rest of the line. */
const readsStdin = (argv: readonly string[]): boolean => argv.some((word) => word === "-" || word.endsWith("=-"));

/** An expanded command fits almost anything. Under a shell whose line does not hold it, it is another call's. */
function isSomeoneElsesGuess({ commands }: ShellCall, { argv, parents, underLine }: Clues): boolean {
  const candidates = commands.filter(({ words }) => fits(words, argv));
  if (!underLine || candidates.some(isLiteral)) return false;
  const wasGiven = givenTo(parents);
  return !candidates.some(({ source }) => wasGiven(source));
}

function prefer<T>(items: readonly T[], test: (item: T) => boolean): T[] {
  const passing = items.filter(test);
  return passing.length > 0 ? passing : [...items];
}

/** Whether one of the shells' arguments holds a text. Across arguments, `bash -c X` would seem to hold `sh -c X`. */
function givenTo(parents: Clues["parents"]): (text: string) => boolean {
  const given = parents.flatMap((argv) => argv.slice(1).map(squash));
  return (text) => given.some((argument) => argument.includes(squash(text)));
}

/** A line without its quoting and spacing, which a harness changes as it wraps the line in a script of its own. */
const squash = (text: string): string => text.replace(/['"\\\s]+/g, "");
