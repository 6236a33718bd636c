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
  ...["TMPDIR", "CODEX_HOME", "LJOS_SEAT", "LJOS_RUN_ID", "LJOS_HEADLESS"],
];

/** A headless panel is one long call, and Codex gives a call a minute by default. */
const CALL_TIMEOUT_S = 900;

const configPath = (): string => `${codexHome()}/config.toml`;
const hooksPath = (): string => `${codexHome()}/hooks.json`;

export const installation: Installation = {
  title: "Codex",
  program: "codex",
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
  if (asObject(config.features).hooks === false) {
    const detail = `features.hooks is false in ${shortPath(configPath())}, so nothing names a persona. Remove it.`;
    return [{ status: "no", name: "hooks", detail }];
  }
  if (isReviewed(asObject(asObject(config.hooks).state), asObject(file.hooks))) return [];
  const detail = "Codex skips a hook until you approve it: start `codex`, type /hooks and trust the ljos ones.";
  return [{ status: "warn", name: "review", detail }];
}

/** Codex keeps an approval under the hook's file, event and position. */
function isReviewed(approvals: JsonObject, hooks: JsonObject): boolean {
  return Object.entries(hooks).every(([event, groups]) =>
    [groups].flat().every((group, index) =>
      [asObject(group).hooks].flat().every((hook, position) => {
        if (!HOOK_LINE.test(String(asObject(hook).command))) return true;
        const place = `/hooks.json:${event.replace(/\B[A-Z]/g, "_$&").toLowerCase()}:${index}:${position}`;
        return Object.entries(approvals).some(([key, value]) => {
          const { trusted_hash, enabled } = asObject(value);
          return key.endsWith(place) && trusted_hash && enabled !== false;
        });
      }),
    ),
  );
}
