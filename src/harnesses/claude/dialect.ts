import { asObject, asText, type JsonObject } from "../../system/json.ts";
import { dirFromEnv, homeDir } from "../../system/paths.ts";
import { claudeReplies, mcpCall, readClaudeFormat, shellCall } from "../claude-format.ts";
import type { Dialect, ToolCall } from "../dialect.ts";

export const EDIT_TOOLS = ["Edit", "Write", "MultiEdit", "NotebookEdit"];

export const claudeHome = (): string => dirFromEnv("CLAUDE_CONFIG_DIR", ".claude");

/** Holds the user's MCP servers. It sits beside the default folder, and inside one that was moved. */
export const claudeStateFile = (): string => `${process.env.CLAUDE_CONFIG_DIR ? claudeHome() : homeDir()}/.claude.json`;

export const dialect: Dialect = {
  name: "claude",
  processNames: ["claude"],
  variables: {
    present: "CLAUDE_CODE_SESSION_ID",
    session: "CLAUDE_CODE_SESSION_ID",
    pid: "CLAUDE_PID",
    all: () =>
      /^(CLAUDECODE|CLAUDE_(PID|PROJECT_DIR|EFFORT)|CLAUDE_CODE_(SESSION_\w+|CHILD_\w+|MESSAGING_\w+|LAUNCHED_\w+|ENTRYPOINT|SSE_PORT))$/,
  },
  hidesSubagents: true,
  recognises: (payload) => "hook_event_name" in payload,
  read: (payload) => readClaudeFormat(payload, readTool(payload)),
  readMeta(meta) {
    const callId = asText(meta["claudecode/toolUseId"]);
    return callId ? { callId } : undefined;
  },
  replies: claudeReplies,
  serverLists: () => [{ path: claudeStateFile(), format: "json", key: "mcpServers" }],
};

function readTool(payload: JsonObject): ToolCall {
  const name = asText(payload.tool_name) ?? "";
  if (EDIT_TOOLS.includes(name)) return { kind: "edit" };
  if (name !== "Bash") return mcpCall(name);
  const input = asObject(payload.tool_input);
  // A slow command can also be moved to the background after it has started.
  const background = input.run_in_background === true || "backgroundTaskId" in asObject(payload.tool_response);
  return shellCall(input.command, background);
}
