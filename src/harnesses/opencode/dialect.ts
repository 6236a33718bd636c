// opencode has no hooks. ljos's plugin sends payloads in Claude Code's format, marked `"harness": "opencode"`, with
// opencode's own tool names, and exports the two variables below to each command.
import { asObject, asText, type JsonObject } from "../../system/json.ts";
import { dirFromEnv } from "../../system/paths.ts";
import { claudeReplies, readClaudeFormat, shellCall } from "../claude-format.ts";
import type { Dialect, ToolCall } from "../dialect.ts";

export const EDIT_TOOLS = ["edit", "write", "multiedit", "patch", "apply_patch"];

export const opencodeHome = (): string => `${dirFromEnv("XDG_CONFIG_HOME", ".config")}/opencode`;

export const dialect: Dialect = {
  name: "opencode",
  processNames: ["opencode"],
  variables: {
    present: "OPENCODE_PID",
    session: "LJOS_OPENCODE_SESSION",
    call: "LJOS_OPENCODE_CALL",
    pid: "OPENCODE_PID",
    all: () => /^(OPENCODE|OPENCODE_PID|LJOS_OPENCODE_\w+)$/,
  },
  recognises: (payload) => payload.harness === "opencode",
  read: (payload) => readClaudeFormat(payload, readTool(payload)),
  replies: { ...claudeReplies, nameCall: (_payload, call) => ({ call }) },
  serverLists: () =>
    ["opencode.json", "opencode.jsonc"].map((file) => ({
      path: `${opencodeHome()}/${file}`,
      format: "jsonc",
      key: "mcp",
    })),
};

function readTool(payload: JsonObject): ToolCall {
  const toolName = asText(payload.tool_name) ?? "";
  if (toolName === "bash") return shellCall(asObject(payload.tool_input).command);
  if (EDIT_TOOLS.includes(toolName)) return { kind: "edit" };
  const [, server, name] = /^(.+)_(ljos_[a-z]+)$/.exec(toolName) ?? [];
  return server && name ? { kind: "mcp", server, name } : { kind: "other" };
}
