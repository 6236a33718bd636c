// What may follow on a command line. It is derived from the commands' own declarations, and never reads a ballot.
import { findDecision } from "../../decisions/lookup.ts";
import { listPersonas } from "../../decisions/personas.ts";
import { allHarnesses } from "../../harnesses/catalog.ts";
import { listDecisions } from "../../store/decisions.ts";
import { findRepository, git } from "../../system/git.ts";
import type { Arg, Args } from "../command.ts";
import { COMMANDS } from "../commands.ts";
import { argsOf } from "../main.ts";

export interface Candidate {
  value: string;
  about?: string;
}

/** `files` leaves it to the shell. */
export type Completion = Candidate[] | "files";

const MOST_DECISIONS = 200;

/** The words that the last of these may become. They are those after `ljos`. */
export async function complete(words: readonly string[]): Promise<Completion> {
  const found = await everyCandidate(words.slice(0, -1), words.at(-1) ?? "");
  return found === "files" ? found : found.filter(({ value }) => value.startsWith(words.at(-1) ?? ""));
}

async function everyCandidate([name, ...before]: readonly string[], current: string): Promise<Completion> {
  if (name === undefined && current.startsWith("-")) return plain(["--help", "--version"]);
  if (name === undefined || (name === "help" && before.length === 0)) {
    const commands = Object.entries(COMMANDS);
    return Promise.all(commands.map(async ([value, load]) => ({ value, about: (await load()).description })));
  }
  const command = Object.hasOwn(COMMANDS, name) ? await COMMANDS[name]?.() : undefined;
  if (!command) return [];
  const args = argsOf(command);
  const { given, awaited, next } = readWords(args, before);
  const [, prefix = "", inline] = /^(--([\w-]+)=)/.exec(current) ?? [];
  const key = awaited ?? inline ?? (current.startsWith("-") ? undefined : next);
  const arg = key === undefined ? undefined : args[key];
  if (key === undefined) return flags(args, given);
  if (!arg) return [];
  const values = await valuesOf(kindOf(key, arg), given.get("id") ?? given.get("on") ?? given.get("question"));
  if (values === "files") return values;
  const head = (arg.as === "list" && current.slice(0, current.lastIndexOf(",") + 1)) || prefix;
  const listed = head.slice(prefix.length).split(",");
  return values.filter(({ value }) => !listed.includes(value)).map((one) => ({ ...one, value: head + one.value }));
}

/** The arguments given so far, the flag that waits for its value, and the next positional argument. */
function readWords(
  args: Args,
  words: readonly string[],
): { given: Map<string, string>; awaited?: string; next?: string } {
  const positionals = Object.keys(args).filter((key) => args[key]?.type === "positional");
  const given = new Map<string, string>();
  let awaited: string | undefined;
  for (const word of words) {
    const [, flag, value] = awaited ? [] : (/^--([\w-]+)(?:=(.*))?$/s.exec(word) ?? []);
    given.set(awaited ?? flag ?? positionals.shift() ?? "", value ?? word);
    awaited = flag !== undefined && value === undefined && args[flag]?.type === "string" ? flag : undefined;
  }
  return { given, awaited, next: positionals[0] };
}

function flags(args: Args, given: ReadonlyMap<string, string>): Candidate[] {
  const open = Object.entries(args).filter(
    ([key, { type, as }]) => type !== "positional" && (!given.has(key) || as === "many" || as === "list"),
  );
  return [...open.map(([key, arg]) => ({ value: `--${key}`, about: arg.description })), { value: "--help" }];
}

/** An argument is known by the word that stands for it in the help. */
function kindOf(key: string, { valueHint }: Arg): string {
  return key === "with" ? "NAME" : (valueHint ?? key.toUpperCase());
}

async function valuesOf(kind: string, decision: string | undefined): Promise<Completion> {
  switch (kind) {
    case "ID":
    case "QUESTION": {
      const repo = (await findRepository())?.gitDir;
      return listDecisions({ repo, limit: MOST_DECISIONS }).map(({ id, title }) => ({ value: id, about: title }));
    }
    case "NAME":
      return (await listPersonas()).map(({ name, check, view }) => ({ value: name, about: check ?? view }));
    case "TOPIC":
      return plain([...new Set((await listPersonas()).flatMap(({ about }) => about))]);
    case "OPTION":
      return decision ? plain(findDecision(decision).options) : [];
    case "HARNESS":
      return plain((await allHarnesses()).map(({ name }) => name));
    case "REV":
      return linesOfGit(["for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes", "refs/tags"]);
    case "REMOTE":
      return linesOfGit(["remote"]);
    case "FILE":
    case "DIR":
    case "VOTES":
    case "TRUTH":
      return "files";
    default:
      return /^[a-z]+(\|[a-z]+)+$/.test(kind) ? plain(kind.split("|")) : [];
  }
}

const plain = (values: readonly string[]): Candidate[] => values.map((value) => ({ value }));

const linesOfGit = async (args: string[]): Promise<Candidate[]> =>
  plain((await git(args, {})).split("\n").filter(Boolean));
