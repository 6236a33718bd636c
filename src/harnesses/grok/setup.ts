import { asObject, asText, type JsonObject } from "../../system/json.ts";
import { dataDir, shortPath } from "../../system/paths.ts";
import { runtimeDir } from "../../system/runtime.ts";
import type { StatusRow } from "../../system/status.ts";
import type { Installation, SettingsFile } from "../installation.ts";
import { EXECUTE_ONLY, hookGroup, hookLine, markdownDefinition, PERSONA_VERBS, serverCommand } from "../installing.ts";
import { dialect, EDIT_TOOLS, grokHome } from "./dialect.ts";

const configPath = (): string => `${grokHome()}/config.toml`;

export const installation: Installation = {
  title: "Grok Build",
  program: "grok",
  tested: "1.0.41",
  home: grokHome,
  // This mode also takes MCP away, so a persona votes through the shell.
  definition: (agent) => markdownDefinition(agent, EXECUTE_ONLY),
  spawning: "`spawn_subagent`, with the agent as `subagent_type`. Send that key even though the tool does not list it",
  settings,
  probe: (sessionId, command) => ({
    hookEventName: "pre_tool_use",
    hook_event_name: "PreToolUse",
    sessionId,
    toolName: "run_terminal_command",
    toolInput: { command },
  }),
  obstacles: (read) => obstacles(read(configPath())),
};

function settings(): SettingsFile[] {
  const line = hookLine(dialect.name);
  const calls = ["run_terminal_command", "monitor", ".*__ljos_.*"];
  const matching = (tools: string[]): JsonObject[] => [hookGroup(line, `^(${tools.join("|")})$`)];
  const personas = [hookGroup(line, "ljos-.*")];
  return [
    {
      path: `${grokHome()}/hooks/ljos.json`,
      syntax: "json",
      hooks: {
        PreToolUse: matching([...calls, ...EDIT_TOOLS]),
        PostToolUse: matching(calls),
        PostToolUseFailure: matching(calls),
        SubagentStart: personas,
        SubagentStop: personas,
        UserPromptSubmit: [hookGroup(line)],
      },
    },
    {
      path: configPath(),
      syntax: "toml",
      server: { key: "mcp_servers", value: serverCommand() },
      allow: {
        at: ["permission", "allow"],
        rules: [
          // A spawn asks too, and this rule cannot be narrowed to an agent's name.
          "Task",
          ...PERSONA_VERBS.map((verb) => `Bash(ljos ${verb} *)`),
          ...PERSONA_VERBS.map((verb) => `MCPTool(ljos__ljos_${verb})`),
        ],
      },
    },
  ];
}

function obstacles({ sandbox, subagents }: JsonObject): StatusRow[] {
  const file = shortPath(configPath());
  const rows: StatusRow[] = [];
  if (asObject(subagents).enabled === false) {
    rows.push({ status: "no", name: "agents", detail: `subagents.enabled is false in ${file}. Remove it.` });
  }
  const profile = process.env.GROK_SANDBOX || asText(asObject(sandbox).profile) || "off";
  if (profile !== "off" && profile !== "devbox") {
    // Only a built-in profile is known to keep the store out of reach.
    const status = ["workspace", "read-only", "strict"].includes(profile) ? "no" : "warn";
    const detail =
      `a persona cannot vote unless the profile "${profile}" lets it write. Use one in sandbox.toml whose ` +
      `read_write lists ${dataDir()} and ${runtimeDir()}.`;
    rows.push({ status, name: "sandbox", detail });
  }
  return rows;
}
