// Where this process stands among harnesses: which is the nearest, and what the environment says of its session.
import type { Conversation, Dialect } from "../harnesses/dialect.ts";
import { DIALECTS } from "../harnesses/dialects.ts";
import { isLjosProgram } from "../system/paths.ts";
import { ancestors, isShell, type ProcessInfo, readImage } from "../system/processes.ts";

export interface EnvSession extends Conversation {
  dialect: Dialect;
}

/**
 * This process's ancestors as far as the nearest harness, or the ljos that started this run. What lies beyond is
 * another conversation, whose records are not ours.
 */
export function nearAncestors(): Promise<ProcessInfo[]> {
  return ancestors(async (ancestor) => {
    if (DIALECTS.some((dialect) => isHarness(dialect, ancestor))) return true;
    return isLjosProgram(ancestor.name) && /^(panel|mcp)$/.test((await readImage(ancestor.pid, "argv"))[1] ?? "");
  });
}

/** The harnesses that left their variables in the environment, nearest first. `session` is empty where none is named. */
export async function envSessions(): Promise<EnvSession[]> {
  const value = (name: string | undefined): string => (name && process.env[name]) || "";
  const found = DIALECTS.flatMap((dialect): EnvSession[] => {
    const { variables } = dialect;
    const agent = value(variables.agent);
    const session = value(variables.session) || agent;
    return session || value(variables.present) ? [{ dialect, session, agent: agent === session ? "" : agent }] : [];
  });
  if (found.length < 2) return found;

  // Variables are inherited, so the nearest harness is the one whose variable the fewest ancestors share.
  const chain = await nearAncestors();
  const environs = await Promise.all(chain.map(({ pid }) => readImage(pid, "environ")));
  const distance = ({ dialect }: EnvSession): number => {
    const { present } = dialect.variables;
    const setBy = environs.findIndex((environ) => !environ.includes(`${present}=${value(present)}`));
    const named = chain.findIndex((ancestor) => isHarness(dialect, ancestor));
    return (setBy < 0 ? chain.length : setBy) + (named < 0 ? 0.5 : 0);
  };
  return found.sort((a, b) => distance(a) - distance(b));
}

function isHarness({ processNames, variables }: Dialect, { pid, name }: ProcessInfo): boolean {
  // A line that sets the variable to its own shell must not hide the real harness, and with it the line's record.
  return processNames.includes(name) || (!!variables.pid && process.env[variables.pid] === `${pid}` && !isShell(name));
}
