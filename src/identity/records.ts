// The files that the hook leaves under the runtime folder. PROCESS is the harness's own, so a process finds the records
// meant for it by walking up its ancestors, and never reads another harness's.
//
//   calls/PROCESS/KEY.json          a shell call
//   calls/PROCESS/KEY.NONCE.taken   holds the id of the shell that took it
//   calls/PROCESS/KEY.NONCE.ended   its call is over; holds "kept" when a sibling still needs it
//   mcp/PROCESS/KEY.json            an MCP call; taking it removes it
//   agents/KEY                      a persona's subagent that is running, or has stopped
//   briefed/KEY                     a session that has read a brief and not yet cast
import type { Conversation } from "../harnesses/dialect.ts";

export const RECORD_TTL_MS = 10 * 60_000;
/** How long an MCP call with no id may be matched to a record by being the only one waiting. */
export const MCP_CALL_TTL_MS = 30_000;
/** A record that is taken by its id cannot be mistaken, so it can wait out a permission prompt left open overnight. */
export const MCP_RECORD_TTL_MS = 24 * 60 * 60_000;

/** Who made a call. An empty `session` stands for a subagent whose payload did not say. */
export interface Taken extends Conversation {
  harness: string;
  /** From the agent type. */
  persona?: string;
  /** The pane or run that the harness itself was started for. */
  seat?: string;
  model?: string;
}

export interface ShellRecord extends Taken {
  callId?: string;
  line: string;
  background: boolean;
  /** The hook's ancestors, nearest first; the last is the harness. */
  ancestors: string[];
  /** Milliseconds since the epoch. It is also the NONCE, so a record written again starts afresh. */
  at: number;
}

export interface McpRecord extends Taken {
  tool: string;
}

export interface AgentMark extends Conversation {
  persona: string;
  /** The harness's process. */
  process: string;
  stoppedAt?: number;
}

/** The path of a record's `taken` or `ended` file. */
export function markerPath(recordPath: string, record: ShellRecord, marker: "taken" | "ended"): string {
  return `${recordPath.slice(0, -".json".length)}.${record.at}.${marker}`;
}
