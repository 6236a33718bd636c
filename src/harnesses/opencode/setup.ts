import { existsSync, readFileSync } from "node:fs";
import type { Installation } from "../installation.ts";
import { claudeFormatProbe, HOOK_TIMEOUT_S, markdownDefinition, SUBAGENT_VERBS } from "../installing.ts";
import { EDIT_TOOLS, opencodeHome } from "./dialect.ts";
import PLUGIN from "./plugin.js" with { type: "text" };

/** The last rule that matches decides. A persona's own tools are allowed even where the user asks about the rest. */
const PERMISSION = {
  edit: "deny",
  task: "deny",
  bash: Object.fromEntries(SUBAGENT_VERBS.map((verb) => [`ljos ${verb} *`, "allow"])),
  ...Object.fromEntries(SUBAGENT_VERBS.map((verb) => [`ljos_ljos_${verb}`, "allow"])),
};

export const installation: Installation = {
  title: "opencode",
  program: "opencode",
  tested: "1.19.5",
  home: opencodeHome,
  definition: (agent) => markdownDefinition(agent, { mode: "subagent", permission: PERMISSION }),
  spawning: "the `task` tool, with the agent as `subagent_type`",
  settings: () => [
    {
      path: configPath(),
      syntax: "jsonc",
      // opencode rewrites a file that lacks this key.
      skeleton: { $schema: "https://opencode.ai/config.json" },
      server: { key: "mcp", value: { type: "local", command: [process.execPath, "mcp"] } },
    },
  ],
  files() {
    const settings = { program: process.execPath, timeoutMs: HOOK_TIMEOUT_S * 1000, editTools: EDIT_TOOLS };
    const text = `const LJOS = ${JSON.stringify(settings)};\n\n${PLUGIN}`;
    return [{ part: "hooks", path: `${opencodeHome()}/plugins/ljos.js`, text }];
  },
  probe: (session, line) => claudeFormatProbe(session, line, "bash"),
};

/** opencode merges both spellings. The server stays in whichever has it. */
function configPath(): string {
  const plain = `${opencodeHome()}/opencode.json`;
  const present = [plain, `${plain}c`].filter(existsSync);
  return present.find((path) => readFileSync(path).includes('"ljos"')) ?? present[0] ?? plain;
}
