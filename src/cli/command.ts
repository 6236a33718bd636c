// How a command is declared. Parsing, help, completions and the reference are all derived from this.
import type { Context } from "../ops/context.ts";
import type { ExitCode } from "../system/errors.ts";

/** An argument in citty's form, with what citty leaves out. */
export interface Arg {
  type: "positional" | "string" | "boolean";
  description: string;
  valueHint?: string;
  /** Nothing is required unless it says so. */
  required?: boolean;
  /**
   * `text`: `-` reads stdin. `count`: a whole number from 1. `seconds`: a number above 0. `many`: the flag may be
   * repeated. `list`: it may also hold several values, with commas between them.
   */
  as?: "text" | "number" | "count" | "seconds" | "many" | "list";
}

export type Args = Record<string, Arg>;

type Value<A extends Arg> = A["type"] extends "boolean"
  ? boolean
  : A["as"] extends "number" | "count" | "seconds"
    ? number
    : A["as"] extends "many" | "list"
      ? string[]
      : string;

export type Parsed<A extends Args> = {
  [K in keyof A]: A[K]["required"] extends true ? Value<A[K]> : Value<A[K]> | undefined;
};

/** Runs the MCP server. It is handed in, since one front does not import another. */
export type Serve = (seat: string | undefined) => Promise<void>;

export interface Output {
  /** Printed under `--json`. */
  data: unknown;
  /** Printed otherwise. Control characters in it are spelled out. */
  text: string;
  exit?: ExitCode;
}

export interface Command<A extends Args = Args> {
  description: string;
  /** More for the command's own help. */
  details?: string;
  examples: readonly string[];
  args: A;
  /** The MCP tool that does the same. */
  mcpTool?: string;
  /** It speaks a protocol or prints a script: it takes no `--json`, and has no caller. */
  plumbing?: boolean;
  /** The argument in which a caller names its own persona. */
  selfArg?: string;
  /** Gives nothing when it has printed for itself. `context.caller` throws when the caller is unclear. */
  run(args: Parsed<A>, context: Context & { json: boolean; serve: Serve }): Promise<Output | undefined>;
}

export const defineCommand = <const A extends Args>(command: Command<A>): Command => command as unknown as Command;
