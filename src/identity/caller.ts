// Who is calling, and how ljos knows.
import { refused } from "../system/errors.ts";
import { fold } from "../system/text.ts";

export type Evidence = "call" | "run" | "env" | "user";

/** A session and, when it is one, its persona. */
export interface Voice {
  session: string;
  persona: string | null;
}

export interface Caller extends Voice {
  evidence: Evidence;
  harness: string | null;
  model: string | null;
  /** The harness itself named the persona, by its agent type. */
  vouched?: boolean;
  /** Inside a headless run, whose only ballot is its final answer. */
  headless?: boolean;
  /** Why this may be someone else, with the way to put that right. Such a caller neither casts nor sees ballots. */
  doubt?: string;
  /** Others whose identical call was under way, any of whom this may be. */
  rivals: Voice[];
  /** The runtime folder, when there is a usable one. */
  runtime?: string;
}

/** The caller as the persona that it names. One that is already a persona is refused as another. */
export function actingAs(caller: Caller, name: string | undefined): Caller {
  if (name === undefined) return caller;
  const persona = fold(name);
  if (caller.persona !== null && caller.persona !== persona) {
    throw refused(`This session is the persona ${caller.persona}, so it cannot act as ${persona}. Use your own name.`);
  }
  return { ...caller, persona };
}

export function requireCertain(caller: Caller): void {
  if (caller.doubt) throw refused(caller.doubt);
}

/** Refuses a persona something that only its convener may do, such as "record an outcome". */
export function forbidPersona(caller: Caller, action: string): void {
  if (caller.persona !== null) {
    throw refused(`A persona cannot ${action}, and this session is ${caller.persona}. Cast your ballot and stop.`);
  }
  const rival = caller.rivals.find(({ persona }) => persona !== null);
  if (rival) throw refused(`A persona cannot ${action}, and ${sameLineAs(rival)}`);
}

/** Why a caller is taken for a persona that runs the same line, and what to do about it. */
export function sameLineAs({ persona }: Voice): string {
  return `${persona} is running this very command, so ljos cannot tell you apart. Change its arguments, as by adding --json, or wait.`;
}
