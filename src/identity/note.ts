// The hook's side of call records. Its common paths use only Bun's own file calls, which need no module loaded, and
// plain loops: an array method such as `find` or `at` is compiled on first use, which the hook would pay for each time.
import type { Dialect, HookEvent, ToolCall } from "../harnesses/dialect.ts";
import { ancestors, isShell, type ProcessInfo } from "../system/processes.ts";
import { openRuntimeDir } from "../system/runtime.ts";
import { type McpRecord, markerPath, type ShellRecord, type Taken } from "./records.ts";
import { fileKey, personaOfAgentType, seatFromEnv, sessionOf } from "./voice.ts";

type McpEvent = HookEvent & { tool: Extract<ToolCall, { kind: "mcp" }> };
type ShellCall = Extract<ToolCall, { kind: "shell" }>;

/**
 * Keeps a record of a call to ljos as it starts, and drops what the call did not take as it ends.
 * Returns whether this is the start of a call to a confirmed ljos server, which judges that call itself.
 */
export async function noteHookCall(dialect: Dialect, event: HookEvent): Promise<boolean> {
  if (!event.session && !event.agent) return false;
  if (payloadNamesMcpTool(event)) return event.tool.name.startsWith("ljos_") && noteMcpCall(dialect, event);
  if (event.tool?.kind !== "shell" || !event.tool.line.includes("ljos")) return false;
  if (event.kind === "before-tool") await noteShellCall(dialect, event, event.tool);
  else if (!event.tool.background) await endShellCall(dialect, event, event.tool);
  return false;
}

export const payloadNamesMcpTool = (event: HookEvent): event is McpEvent => event.tool?.kind === "mcp";

/** An MCP record's name. It starts with the call's id, which is all that a server may know. */
export function mcpCallKey(event: McpEvent): string {
  return `${fileKey(event.callId ?? "")}-${fileKey(sessionOf(event), event.tool.server, event.tool.name)}`;
}

/** The hook's ancestors as far as the harness's own process: the one that it names, else the first that is no shell. */
export async function hookAncestors(dialect: Dialect): Promise<string[]> {
  const named = dialect.variables.pid && process.env[dialect.variables.pid];
  const isNamed = ({ pid, name }: ProcessInfo): boolean => `${pid}` === named || dialect.processNames.includes(name);
  const chain = await ancestors((ancestor) => (named ? isNamed(ancestor) : !isShell(ancestor.name)));
  const reached = chain.length > 0 && isNamed(chain[chain.length - 1] as ProcessInfo);
  const ids: string[] = [];
  for (const { id, name } of chain) {
    ids.push(id);
    if (!reached && !isShell(name)) break;
  }
  return ids;
}

async function noteShellCall(dialect: Dialect, event: HookEvent, { line, background }: ShellCall): Promise<void> {
  // The usual shapes skip the parser. Whoever takes a record parses it, so one that holds no call is never taken.
  const usual = line.startsWith("ljos ") || line.includes("&& ljos ") || line.startsWith(`${process.execPath} `);
  if (!usual && (await import("./shell-line.ts")).ljosCommands(line).length === 0) return;
  const dir = await openRuntimeDir(true);
  const chain = await hookAncestors(dialect);
  const record: ShellRecord = {
    ...callerOf(dialect, event),
    callId: event.callId,
    line,
    background,
    ancestors: chain,
    at: Date.now(),
  };
  if (dir && chain.length > 0) await Bun.write(shellRecordPath(dir, chain, event, line), JSON.stringify(record));
}

async function endShellCall(dialect: Dialect, event: HookEvent, { line }: ShellCall): Promise<void> {
  const dir = await openRuntimeDir(false);
  const chain = await hookAncestors(dialect);
  if (!dir) return;
  const path = shellRecordPath(dir, chain, event, line);
  if (!(await Bun.file(path).exists())) return;
  const record: ShellRecord = await Bun.file(path).json();
  if (await Bun.file(markerPath(path, record, "taken")).exists()) {
    await Bun.write(markerPath(path, record, "ended"), "ended");
  } else {
    await (await import("./shell-calls.ts")).dropUntaken(dir, path);
  }
}

async function noteMcpCall(dialect: Dialect, event: McpEvent): Promise<boolean> {
  const starting = event.kind === "before-tool";
  const dir = await openRuntimeDir(starting);
  const chain = await hookAncestors(dialect);
  if (!dir) return false;
  const file = Bun.file(`${dir}/mcp/${chain[chain.length - 1]}/${mcpCallKey(event)}.json`);
  if (!starting) {
    if (await file.exists()) await file.delete();
    return false;
  }
  const record: McpRecord = { ...callerOf(dialect, event), tool: event.tool.name };
  await Bun.write(file, JSON.stringify(record));
  return (await import("../harnesses/servers.ts")).isSeatMcpTool(dialect, event.tool);
}

/** Named by the call, so that a hook that fires twice leaves one record and the call's end finds it without a search. */
function shellRecordPath(dir: string, chain: string[], event: HookEvent, line: string): string {
  return `${dir}/calls/${chain[chain.length - 1]}/${fileKey(sessionOf(event), event.callId ?? line)}.json`;
}

function callerOf(dialect: Dialect, { session, agent, agentType, model }: HookEvent): Taken {
  return { harness: dialect.name, session, agent, persona: personaOfAgentType(agentType), seat: seatFromEnv(), model };
}
