import { asObject, asText, type JsonObject } from "../../system/json.ts";
import { dirFromEnv } from "../../system/paths.ts";
import { claudeReplies, mcpCall, readClaudeFormat, shellCall } from "../claude-format.ts";
import type { CallMeta, Dialect, ToolCall } from "../dialect.ts";

export const codexHome = (): string => dirFromEnv("CODEX_HOME", ".codex");

export const dialect: Dialect = {
  name: "codex",
  processNames: ["codex"],
  variables: {
    present: "CODEX_THREAD_ID",
    session: "CODEX_SESSION_ID",
    agent: "CODEX_THREAD_ID",
    call: "CODEX_TOOL_CALL_ID",
    all: () => /^CODEX_(SESSION_ID|THREAD_ID|TOOL_CALL_ID|CI|SANDBOX\w*)$/,
  },
  recognises: (payload) => "turn_id" in payload,
  read: (payload) => readClaudeFormat(payload, readTool(payload)),
  readMeta,
  replies: claudeReplies,
  serverLists: () => [{ path: `${codexHome()}/config.toml`, format: "toml", key: "mcp_servers" }],
};

function readTool(payload: JsonObject): ToolCall {
  const name = asText(payload.tool_name) ?? "";
  const input = asObject(payload.tool_input);
  if (name === "Bash") return shellCall(input.command);
  if (name === "apply_patch") return { kind: "edit" };
  if (!name.endsWith("spawn_agent") || name.startsWith("mcp__")) return mcpCall(name);
  // The older spawn tool takes no task name, and forks only when asked to.
  const older = !name.startsWith("collaboration") && !("task_name" in input) && !("fork_turns" in input);
  const inheritsConversation = older ? input.fork_context === true : input.fork_turns !== "none";
  return { kind: "spawn", agentType: asText(input.agent_type) ?? "", inheritsConversation };
}

function readMeta(meta: JsonObject): CallMeta | undefined {
  const session = asText(meta.sessionId);
  const thread = asText(meta.threadId);
  if (!session || !thread) return undefined;
  return {
    callId: asText(meta.callId),
    conversation: { session, agent: thread === session ? "" : thread },
    model: asText(asObject(meta["x-codex-turn-metadata"]).model),
  };
}
