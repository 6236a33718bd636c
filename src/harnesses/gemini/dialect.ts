// Gemini's payloads name no subagent and no call. A persona is told apart by its private MCP server instead.
import { asObject, asText, type JsonObject } from "../../system/json.ts";
import { dirFromEnv } from "../../system/paths.ts";
import { shellCall } from "../claude-format.ts";
import type { Dialect, HookEvent, ToolCall } from "../dialect.ts";

const KINDS = new Map<unknown, HookEvent["kind"]>([
  ["BeforeTool", "before-tool"],
  ["AfterTool", "after-tool"],
  ["BeforeAgent", "prompt"],
]);

export const geminiHome = (): string => `${dirFromEnv("GEMINI_CLI_HOME", "").replace(/\/$/, "")}/.gemini`;

export const dialect: Dialect = {
  name: "gemini",
  processNames: ["gemini"],
  variables: {
    present: "GEMINI_CLI",
    session: "GEMINI_SESSION_ID",
    all: () => /^GEMINI_(CLI|SESSION_ID|PROJECT_DIR|PLANS_DIR|CWD|CLI_NO_RELAUNCH)$/,
  },
  recognises: (payload) => KINDS.has(payload.hook_event_name),
  read: (payload) => ({
    kind: KINDS.get(payload.hook_event_name) ?? "other",
    session: asText(payload.session_id) ?? "",
    agent: "",
    tool: readTool(payload),
    prompt: asText(payload.prompt),
  }),
  replies: { deny: (reason) => ({ decision: "deny", reason }) },
  serverLists: () => [{ path: `${geminiHome()}/settings.json`, format: "jsonc", key: "mcpServers" }],
};

function readTool(payload: JsonObject): ToolCall {
  const input = asObject(payload.tool_input);
  if (payload.tool_name === "run_shell_command") return shellCall(input.command, input.is_background === true);
  if (payload.tool_name === "write_file" || payload.tool_name === "replace") return { kind: "edit" };
  const mcp = asObject(payload.mcp_context);
  const name = asText(mcp.tool_name);
  return name ? { kind: "mcp", server: asText(mcp.server_name) ?? "", name } : { kind: "other" };
}
