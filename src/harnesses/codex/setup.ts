import { stringifyTOML } from "confbox/toml";
import { asObject, type JsonObject } from "../../system/json.ts";
import { shortPath } from "../../system/paths.ts";
import type { StatusRow } from "../../system/status.ts";
import type { Installation, SettingsFile } from "../installation.ts";
import { claudeFormatProbe, HOOK_LINE, hookGroup, hookLine, PERSONA_VERBS, serverCommand } from "../installing.ts";
import { codexHome, dialect } from "./dialect.ts";

/** Codex hands an MCP server only HOME, PATH and the like, and the variables that are listed. */
const PASSED_ON = [
  ...["CONFIG_HOME", "DATA_HOME", "STATE_HOME", "RUNTIME_DIR"].map((name) => `XDG_${name}`),
  ...["TMPDIR", "TMUX_TMPDIR", "CODEX_HOME", "LJOS_PANE_TOOL", "LJOS_SEAT", "LJOS_RUN_ID", "LJOS_HEADLESS"],
];

/** A headless panel is one long call, and Codex gives a call a minute by default. */
const CALL_TIMEOUT_S = 900;

const configPath = (): string => `${codexHome()}/config.toml`;
const hooksPath = (): string => `${codexHome()}/hooks.json`;

export const installation: Installation = {
  title: "Codex",
  program: "codex",
  tested: "0.177.3",
  home: codexHome,
  // Codex ignores a sandbox mode here, so it is the hook that denies a persona its edits.
  definition: ({ name, description, model, instructions }) => ({
    extension: "toml",
    text: stringifyTOML({ name, description, ...(model && { model }), developer_instructions: instructions }),
  }),
  spawning: '`spawn_agent`, with the agent as `agent_type` and `fork_turns="none"`. Use the MCP tools, not the shell',
  settings,
  files: () => [
    {
      part: "rules",
      path: `${codexHome()}/rules/ljos.rules`,
      // An allowed command also runs outside the sandbox, where it can write the store.
      text: `prefix_rule(pattern=${JSON.stringify(["ljos", PERSONA_VERBS])}, decision="allow")\n`,
    },
  ],
  probe: claudeFormatProbe,
  obstacles: (read) => obstacles(read(configPath()), read(hooksPath())),
};

function settings(): SettingsFile[] {
  const line = hookLine(dialect.name);
  const calls = "Bash|mcp__.*__ljos_.*";
  const personas = [hookGroup(line, "^ljos-")];
  const tools = Object.fromEntries(PERSONA_VERBS.map((verb) => [`ljos_${verb}`, { approval_mode: "approve" }]));
  return [
    {
      path: hooksPath(),
      syntax: "json",
      breaksOn: ["comments", "a byte order mark"],
      hooks: {
        PreToolUse: [hookGroup(line, `^(${calls}|apply_patch|.*spawn_agent)$`)],
        PostToolUse: [hookGroup(line, `^(${calls})$`)],
        SubagentStart: personas,
        SubagentStop: personas,
        UserPromptSubmit: [hookGroup(line)],
      },
    },
    {
      path: configPath(),
      syntax: "toml",
      server: {
        key: "mcp_servers",
        value: { ...serverCommand(), env_vars: PASSED_ON, tool_timeout_sec: CALL_TIMEOUT_S, tools },
      },
    },
  ];
}

function obstacles(config: JsonObject, file: JsonObject): StatusRow[] {
  const path = shortPath(configPath());
  const rows: StatusRow[] = [];
  if (asObject(config.features).hooks === false) {
    const detail = `features.hooks is false in ${path}, so nothing keeps a persona from editing. Remove it.`;
    rows.push({ status: "no", name: "hooks", detail });
  } else if (!isReviewed(asObject(asObject(config.hooks).state), asObject(file.hooks))) {
    const detail = "Codex skips a hook until you approve it: start `codex`, type /hooks and trust the ljos ones.";
    rows.push({ status: "warn", name: "review", detail });
  }
  const server = asObject(config.mcp_servers).ljos;
  const lost = PASSED_ON.filter((name) => ![asObject(server).env_vars].flat().includes(name));
  if (server && lost.length > 0) {
    const detail = `may use another store than the shell does. Add to its env_vars in ${path}: ${lost.join(", ")}.`;
    rows.push({ status: "warn", name: "server", detail });
  }
  return rows;
}

/** Codex keeps an approval under the hook's file, event and position, with a hash of the hook as it was approved. */
function isReviewed(approvals: JsonObject, hooks: JsonObject): boolean {
  return Object.entries(hooks).every(([event, groups]) =>
    [groups].flat().every((group, index) =>
      [asObject(group).hooks].flat().every((hook, position) => {
        const { command, timeout, type } = asObject(hook);
        if (!HOOK_LINE.test(String(command))) return true;
        const event_name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
        const hashed = {
          event_name,
          hooks: [{ async: false, command, timeout, type }],
          matcher: asObject(group).matcher,
        };
        const hash = `sha256:${Bun.SHA256.hash(JSON.stringify(hashed), "hex")}`;
        return Object.entries(approvals).some(([key, approval]) => {
          const { trusted_hash, enabled } = asObject(approval);
          return (
            key.endsWith(`/hooks.json:${event_name}:${index}:${position}`) && trusted_hash === hash && enabled !== false
          );
        });
      }),
    ),
  );
}
