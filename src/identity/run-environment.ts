import { DIALECTS } from "../harnesses/dialects.ts";
import type { Environment } from "../system/spawn.ts";
import { RUN_VARIABLES } from "./voice.ts";

const OWN = new RegExp(`^(${Object.values(RUN_VARIABLES).join("|")}|LJOS_SESSION_ID)$`);

/** A pane's script gives these to awk, so they keep to POSIX's extended syntax, and `\w`. */
export const SESSION_VARIABLES: readonly RegExp[] = [OWN, ...DIALECTS.map(({ variables }) => variables.all())];

/** Whether a variable ties a process to a session or a seat. */
function isSessionVariable(name: string): boolean {
  return SESSION_VARIABLES.some((pattern) => pattern.test(name));
}

/** This process's environment without its session, for a run that must not pass as its launcher. */
export function environmentWithoutSession(): Environment {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSessionVariable(name)));
}
