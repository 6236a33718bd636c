// Written from Cursor's documentation; it has not run against Cursor itself.
import type { Installation, SettingsFile } from "../installation.ts";
import { EXECUTE_ONLY, HOOK_TIMEOUT_S, hookLine, markdownDefinition, serverCommand } from "../installing.ts";
import { cursorHome, dialect } from "./dialect.ts";

export const installation: Installation = {
  title: "Cursor",
  program: "cursor-agent",
  home: cursorHome,
  // Not `readonly`, which is reported to block the shell and MCP, and so the vote.
  definition: (agent) => markdownDefinition(agent, EXECUTE_ONLY),
  spawning: "the `Task` tool, with the agent as `subagent_type`",
  settings,
  probe: (conversation_id, command) => ({
    hook_event_name: "preToolUse",
    conversation_id,
    tool_name: "Shell",
    tool_input: { command },
  }),
};

/** No allow rules: a list in permissions.json would replace the one that the user keeps in the app. */
function settings(): SettingsFile[] {
  const hook = { command: hookLine(dialect.name), timeout: HOOK_TIMEOUT_S };
  const calls = "Shell|MCP:ljos_.*";
  return [
    {
      path: `${cursorHome()}/hooks.json`,
      syntax: "jsonc",
      skeleton: { version: 1 },
      hooks: {
        preToolUse: [{ ...hook, matcher: `${calls}|Write|Delete` }],
        postToolUse: [{ ...hook, matcher: calls }],
        postToolUseFailure: [{ ...hook, matcher: calls }],
        beforeSubmitPrompt: [hook],
      },
    },
    { path: `${cursorHome()}/mcp.json`, syntax: "jsonc", server: { key: "mcpServers", value: serverCommand() } },
  ];
}
