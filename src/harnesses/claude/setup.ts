import { asObject, type JsonObject } from "../../system/json.ts";
import { shortPath } from "../../system/paths.ts";
import type { StatusRow } from "../../system/status.ts";
import type { Installation, SettingsFile } from "../installation.ts";
import {
  claudeFormatProbe,
  EXECUTE_ONLY,
  hookGroup,
  hookLine,
  markdownDefinition,
  PERSONA_VERBS,
  SUBAGENT_VERBS,
  serverCommand,
} from "../installing.ts";
import { claudeHome, claudeStateFile, dialect, EDIT_TOOLS } from "./dialect.ts";

const mcpTool = (verb: string): string => `mcp__ljos__ljos_${verb}`;
const settingsPath = (): string => `${claudeHome()}/settings.json`;

const TOOLS = ["Read", "Grep", "Glob", "Bash", ...SUBAGENT_VERBS.map(mcpTool)];

export const installation: Installation = {
  title: "Claude Code",
  program: "claude",
  tested: "2.1.358",
  home: claudeHome,
  definition: (agent) => markdownDefinition(agent, { ...EXECUTE_ONLY, tools: TOOLS.join(", ") }),
  spawning: "the `Agent` tool, with the agent as `subagent_type`",
  settings,
  probe: claudeFormatProbe,
  obstacles: (read) => obstacles(read(settingsPath())),
};

function settings(): SettingsFile[] {
  const line = hookLine(dialect.name);
  // `Bash(ljos *)` would miss an absolute path and `bash -c`.
  const calls = [hookGroup(line, "Bash", { if: "Bash(*ljos*)" }), hookGroup(line, "mcp__.*__ljos_.*")];
  const personas = [hookGroup(line, ".*ljos-.*")];
  return [
    {
      path: settingsPath(),
      syntax: "json",
      breaksOn: ["comments"],
      hooks: {
        PreToolUse: [...calls, hookGroup(line, EDIT_TOOLS.join("|"))],
        PostToolUse: calls,
        PostToolUseFailure: calls,
        SubagentStart: personas,
        SubagentStop: personas,
        UserPromptSubmit: [hookGroup(line)],
      },
      allow: {
        at: ["permissions", "allow"],
        rules: [...PERSONA_VERBS.map((verb) => `Bash(ljos ${verb} *)`), ...PERSONA_VERBS.map(mcpTool)],
      },
    },
    {
      path: claudeStateFile(),
      syntax: "json",
      breaksOn: ["comments"],
      server: { key: "mcpServers", value: { type: "stdio", ...serverCommand() } },
    },
  ];
}

function obstacles({ disableAllHooks, sandbox }: JsonObject): StatusRow[] {
  const file = shortPath(settingsPath());
  const rows: StatusRow[] = [];
  if (disableAllHooks === true) {
    const detail = `disableAllHooks is set in ${file}, so a subagent cannot be told from its parent. Remove it.`;
    rows.push({ status: "no", name: "hooks", detail });
  }
  const { enabled, excludedCommands } = asObject(sandbox);
  if (enabled === true && ![excludedCommands].flat().some((rule) => /^ljos[ :]\*$/.test(String(rule)))) {
    const detail = `blocks a vote from the shell; the MCP tool works. Add "ljos *" to sandbox.excludedCommands in ${file}.`;
    rows.push({ status: "warn", name: "sandbox", detail });
  }
  return rows;
}
