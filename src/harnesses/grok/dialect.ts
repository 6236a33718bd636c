import { asObject, asText, type JsonObject } from "../../system/json.ts";
import { dirFromEnv, homeDir } from "../../system/paths.ts";
import { claudeReplies, mcpCall, readClaudeFormat, shellCall } from "../claude-format.ts";
import type { Dialect, HookEvent, ToolCall } from "../dialect.ts";

export const EDIT_TOOLS = ["search_replace", "write", "hashline_edit", "apply_patch"];

export const grokHome = (): string => dirFromEnv("GROK_HOME", ".grok");

export const dialect: Dialect = {
  name: "grok",
  processNames: ["grok"],
  variables: {
    present: "GROK_SESSION_ID",
    session: "GROK_SESSION_ID",
    all: () => /^GROK_(SESSION_ID|AGENT|HOOK_\w+|WORKSPACE_ROOT)$/,
  },
  runsHooksOf: "claude",
  recognises: (payload) => "hookEventName" in payload,
  read,
  replies: {
    ...claudeReplies,
    nameCall(payload, call) {
      if (payload.toolInputTruncated === true) return undefined;
      const input = asObject(payload.toolInput);
      const updatedInput = { ...input, tool_input: { ...asObject(input.tool_input), _call: call } };
      return { hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput } };
    },
  },
  serverLists: () => [
    { path: `${grokHome()}/config.toml`, format: "toml", key: "mcp_servers" },
    { path: `${homeDir()}/.claude.json`, format: "json", key: "mcpServers" },
    { path: `${homeDir()}/.cursor/mcp.json`, format: "jsonc", key: "mcpServers" },
  ],
};

/** A subagent has a session id of its own. Its start is reported from the parent's session. */
function read(payload: JsonObject): HookEvent {
  const event = readClaudeFormat(payload, readTool(payload));
  const own = event.kind === "agent-start" ? payload.subagentId : (payload.sessionId ?? payload.session_id);
  return {
    ...event,
    session: asText(own) ?? "",
    agent: "",
    agentType: asText(payload.subagentType),
    sentBack: payload.stopHookActive === true,
  };
}

function readTool(payload: JsonObject): ToolCall {
  const name = asText(payload.toolName) ?? "";
  const input = asObject(payload.toolInput);
  if (EDIT_TOOLS.includes(name)) return { kind: "edit" };
  if (name === "monitor") return shellCall(input.command, true);
  if (name === "run_terminal_command") return shellCall(input.command, payload.isBackgrounded === true);
  return mcpCall(`mcp__${name}`);
}
