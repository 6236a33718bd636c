// The server's side of call records. One server serves a parent and all its subagents, so each call is identified anew.
import { refused } from "../system/errors.ts";
import type { ProcessInfo } from "../system/processes.ts";
import { MCP_CALL_TTL_MS, MCP_RECORD_TTL_MS, type McpRecord, type Taken } from "./records.ts";
import { namesIn, readFresh, remove } from "./runtime-files.ts";
import { fileKey, sessionOf } from "./voice.ts";

interface Waiting {
  path: string;
  record: McpRecord;
}

/** Takes the record of the call with this id: the harness's own, or the one that the hook put in `_call`. */
export function claimMcpCall(runtime: string, id: string, session?: string): Taken | undefined {
  const prefix = `${fileKey(id)}-`;
  const isNamed = (name: string): boolean => name.startsWith(prefix) || name === `${id}.json`;
  const named = waitingIn(runtime, namesIn(`${runtime}/mcp`), MCP_RECORD_TTL_MS, isNamed);
  const call = sole(named.filter(({ record }) => session === undefined || sessionOf(record) === session));
  return call && remove(call.path) ? call.record : undefined;
}

/** For a call with no id: takes the record that waits under this server's harness, if one conversation alone has any. */
export function claimRecentMcpSession(runtime: string, ancestors: ProcessInfo[], tool: string): Taken | undefined {
  const call = peekRecentMcpSession(runtime, ancestors, tool);
  return call && remove(call.path) ? call.record : undefined;
}

/** The same answer, without taking it. */
export function peekRecentMcpSession(runtime: string, ancestors: ProcessInfo[], tool: string): Waiting | undefined {
  const harnesses = ancestors.map(({ id }) => id);
  return sole(waitingIn(runtime, harnesses, MCP_CALL_TTL_MS).filter(({ record }) => record.tool === tool));
}

function sole(calls: Waiting[]): Waiting | undefined {
  if (new Set(calls.map(({ record }) => sessionOf(record))).size <= 1) return calls[0];
  throw refused(
    "ljos cannot tell which conversation made this call: two are waiting, and the harness sent no id. " +
      "Call the tool again in a moment, or run the same ljos command in the shell.",
  );
}

function waitingIn(
  runtime: string,
  harnesses: string[],
  ttlMs: number,
  isWanted: (name: string) => boolean = () => true,
): Waiting[] {
  return harnesses.flatMap((harness) =>
    namesIn(`${runtime}/mcp/${harness}`)
      .filter(isWanted)
      .flatMap((name): Waiting[] => {
        const path = `${runtime}/mcp/${harness}/${name}`;
        const record = readFresh(path, ttlMs) as McpRecord | undefined;
        return record ? [{ path, record }] : [];
      }),
  );
}
