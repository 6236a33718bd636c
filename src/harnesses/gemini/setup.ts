import { stringifyTOML } from "confbox/toml";
import { asObject, type JsonObject } from "../../system/json.ts";
import { shortPath } from "../../system/paths.ts";
import type { StatusRow } from "../../system/status.ts";
import type { Agent, Definition, Installation, SettingsFile } from "../installation.ts";
import {
  claudeFormatProbe,
  HOOK_TIMEOUT_S,
  hookGroup,
  hookLine,
  markdownDefinition,
  PERSONA_VERBS,
  serverCommand,
} from "../installing.ts";
import { dialect, geminiHome } from "./dialect.ts";

const READ_TOOLS = ["read_file", "list_directory", "glob", "grep_search"];

const settingsPath = (): string => `${geminiHome()}/settings.json`;

export const installation: Installation = {
  title: "Gemini CLI",
  program: "gemini",
  tested: "0.72.0",
  home: geminiHome,
  definition,
  spawning: "`invoke_agent`, with the agent as `agent_name`",
  settings,
  files: () => [{ part: "rules", path: `${geminiHome()}/policies/ljos.toml`, text: policy() }],
  probe: (session, line) => ({
    ...claudeFormatProbe(session, line, "run_shell_command"),
    hook_event_name: "BeforeTool",
  }),
  obstacles: (read) => obstacles(read(settingsPath())),
};

/** A hook cannot see which subagent calls, so a persona has a server of its own and no shell. */
function definition(agent: Agent): Definition {
  // The documented spelling, `mcpServers`, keeps the agent from loading.
  const mcp_servers = { ljos: serverCommand("--seat", agent.persona) };
  // It reads a dollar sign and a brace as a template's input, and will not start an agent that lacks one.
  const instructions = agent.instructions.replace(/\$(?=\{)/g, "$ ");
  return markdownDefinition({ ...agent, instructions }, { tools: READ_TOOLS, mcp_servers });
}

function settings(): SettingsFile[] {
  // Gemini CLI takes "not found" for a denial, so a binary that had moved would block every prompt.
  const line = `${hookLine(dialect.name)} || true`;
  const group = (matcher?: string): JsonObject[] => [hookGroup(line, matcher, { timeout: HOOK_TIMEOUT_S * 1000 })];
  const calls = "run_shell_command|mcp_.*_ljos_.*";
  return [
    {
      path: settingsPath(),
      syntax: "json",
      breaksOn: ["a byte order mark"],
      hooks: {
        BeforeTool: group(`^(${calls}|write_file|replace)$`),
        AfterTool: group(`^(${calls})$`),
        BeforeAgent: group(),
      },
      server: { key: "mcpServers", value: serverCommand() },
    },
  ];
}

function policy(): string {
  const allow = { decision: "allow", priority: 100 };
  const rule = [
    { toolName: "run_shell_command", commandPrefix: PERSONA_VERBS.map((verb) => `ljos ${verb}`), ...allow },
    { mcpName: "ljos", toolName: PERSONA_VERBS.map((verb) => `ljos_${verb}`), ...allow },
  ];
  return stringifyTOML({ rule });
}

function obstacles(settings: JsonObject): StatusRow[] {
  const file = shortPath(settingsPath());
  const rows: StatusRow[] = [];
  if (asObject(settings.experimental).enableAgents === false) {
    rows.push({ status: "no", name: "agents", detail: `experimental.enableAgents is false in ${file}. Remove it.` });
  }
  if (asObject(settings.hooksConfig).enabled === false) {
    const detail = `hooksConfig.enabled is false in ${file}, so all main agents are one voice. Remove it.`;
    rows.push({ status: "warn", name: "hooks", detail });
  }
  if (asObject(settings.tools).sandbox) {
    const detail = `tools.sandbox in ${file} may put ljos and its store out of a persona's reach. Turn it off for panels.`;
    rows.push({ status: "warn", name: "sandbox", detail });
  } else if (asObject(settings.security).toolSandboxing === true) {
    const detail = `security.toolSandboxing in ${file} blocks a vote from the shell. Use the MCP tools, as personas do.`;
    rows.push({ status: "warn", name: "sandbox", detail });
  }
  return rows;
}
