// How conversations, personas and runs are named.
import type { Conversation } from "../harnesses/dialect.ts";

/** The variables that ljos gives a run of its own: a headless one, or a pane. */
export const RUN_VARIABLES = { seat: "LJOS_SEAT", id: "LJOS_RUN_ID", headless: "LJOS_HEADLESS" } as const;

/** The session that a ballot keeps. */
export const sessionOf = ({ session, agent }: Conversation): string => (agent ? `${session}:${agent}` : session);

export const agentTypeOf = (persona: string): string => `ljos-${persona}`;

/** The persona behind the agent type `ljos-NAME`, which a plugin may prefix with its own name. */
export function personaOfAgentType(agentType: string | undefined): string | undefined {
  // No pattern here: the first one that runs costs the hook a megabyte.
  const type = agentType?.slice(agentType.lastIndexOf(":") + 1).toLowerCase();
  return (type?.startsWith("ljos-") && type.slice("ljos-".length)) || undefined;
}

/** The persona whose pane or headless run this process is in. */
export const seatFromEnv = (): string | undefined => process.env[RUN_VARIABLES.seat]?.trim().toLowerCase() || undefined;

/** A file name for any text. Ids come from other programs, and must not be read as paths. */
export const fileKey = (...parts: string[]): string => Bun.hash(JSON.stringify(parts)).toString(36);
