import { DIALECTS } from "../harnesses/dialects.ts";
import type { Environment } from "../system/spawn.ts";
import { RUN_VARIABLES } from "./voice.ts";

const OWN: readonly string[] = [...Object.values(RUN_VARIABLES), "LJOS_SESSION_ID"];

/** Whether a variable ties a process to a session or a seat. */
export function isSessionVariable(name: string): boolean {
  return OWN.includes(name) || DIALECTS.some(({ variables }) => variables.all.test(name));
}

/** This process's environment without its session, for a run that must not pass as its launcher. */
export function environmentWithoutSession(): Environment {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !isSessionVariable(name)));
}
