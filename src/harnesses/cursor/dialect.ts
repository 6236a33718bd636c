// Written from Cursor's documentation; it has not run against Cursor itself.
import { asObject, asText, type JsonObject } from "../../system/json.ts";
import { homeDir } from "../../system/paths.ts";
import { shellCall } from "../claude-format.ts";
import type { Dialect, HookEvent, ToolCall } from "../dialect.ts";

// A subagent's start and stop carry ids that its tool calls do not, so they tell ljos nothing.
const KINDS = new Map<unknown, HookEvent["kind"]>([
  ["preToolUse", "before-tool"],
  ["beforeShellExecution", "before-tool"],
  ["beforeMCPExecution", "before-tool"],
  ["postToolUse", "after-tool"],
  ["postToolUseFailure", "after-tool"],
  ["afterShellExecution", "after-tool"],
  ["afterMCPExecution", "after-tool"],
  ["beforeSubmitPrompt", "prompt"],
]);

export const cursorHome = (): string => `${homeDir()}/.cursor`;

export const dialect: Dialect = {
  name: "cursor",
  processNames: ["cursor-agent"],
  variables: {
    present: "CURSOR_CONVERSATION_ID",
    session: "CURSOR_CONVERSATION_ID",
    all: () => /^CURSOR_(AGENT|CONVERSATION_ID|PROJECT_DIR|TRANSCRIPT_PATH)$/,
  },
  runsHooksOf: "claude",
  recognises: (payload) => "cursor_version" in payload || "conversation_id" in payload,
  read: (payload) => ({
    kind: KINDS.get(payload.hook_event_name) ?? "other",
    session: asText(payload.conversation_id) ?? "",
    agent: "",
    model: asText(payload.model),
    callId: asText(payload.tool_use_id),
    tool: readTool(payload),
    prompt: asText(payload.prompt),
  }),
  replies: {
    // Silence has been reported to block the call.
    pass: (event) => (event?.kind === "prompt" ? { continue: true } : { permission: "allow" }),
    deny: (reason) => ({ permission: "deny", agent_message: reason }),
  },
  serverLists: () => [{ path: `${cursorHome()}/mcp.json`, format: "jsonc", key: "mcpServers" }],
};

function readTool(payload: JsonObject): ToolCall {
  const name = asText(payload.tool_name) ?? "";
  const server = asText(payload.mcp_server_name);
  if (server || name.startsWith("MCP:")) return { kind: "mcp", server: server ?? "", name: name.replace(/^MCP:/, "") };
  if (name === "Write" || name === "Delete") return { kind: "edit" };
  return shellCall(name === "Shell" ? asObject(payload.tool_input).command : payload.command);
}
