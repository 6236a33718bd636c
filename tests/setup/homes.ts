// Homes with harnesses in them, for the tests that run none.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { BINARY, Sandbox } from "../support/sandbox.ts";

export const PROGRAMS = ["claude", "grok", "cursor-agent", "codex", "gemini", "opencode"];

const foreignHook = '{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "other-tool check" }] }';

/** Every file that ljos shares with a user, as one might have written it. */
export const USER_FILES = {
  ".claude/settings.json": `{
    "permissions": { "allow": ["Bash(npm test)", "Bash(ljos vote *)"], "deny": [] },
    "hooks": {
        "PreToolUse": [
            ${foreignHook}
        ],
        "SubagentStop": [ ]
    },
    "cleanupPeriodDays": 30.0
}`,
  ".claude.json": '{"numStartups":3,"mcpServers":{"other":{"command":"other","env":{"TOKEN":"é\\u00e9"}}}}\n',
  ".grok/config.toml": `# Mine\n[permission]\nallow = [\n  "Bash(git *)", # history\n]\n\n[ui]\ntheme = 'dark' # always\n`,
  ".cursor/hooks.json":
    '{\n\t"version": 1,\n\t"hooks": {\n\t\t"preToolUse": [{ "command": "other-tool check" }]\n\t}\n}\n',
  ".cursor/mcp.json": "{\n}\n",
  ".codex/hooks.json": `{\n  "hooks": {\n    "PreToolUse": [${foreignHook}]\n  }\n}\n`,
  ".codex/config.toml": `model = "x"\r\n\r\n# The other server\r\n[mcp_servers.other]\r\ncommand = "other"\r\n# The end\r\n`,
  ".gemini/settings.json": '// Mine\r\n{\r\n  "ui": { "theme": "GitHub" } // for now\r\n}\r\n',
  ".config/opencode/opencode.jsonc":
    '\ufeff{\n  /* servers */\n  "mcp": {\n    "other": { "type": "remote" }, // slow\n  },\n}\n',
};

/** Each program only tells its version, and leaves a trace that it ran. */
export function homeWith(programs: string[], files: Record<string, string> = {}) {
  const box = new Sandbox();
  for (const program of programs) box.program(program, `echo ${program} >> ${box.root}/ran; echo 9.9.9`);
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  return box;
}

/** Every file and folder in the home that is not ljos's own. */
export function snapshot(box: Sandbox) {
  const entries = readdirSync(box.home, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [relative(box.home, path), entry.isDirectory() ? null : readFileSync(path, "utf8")] as const;
  });
  return Object.fromEntries(entries.filter(([path]) => !/^(\.local|\.config$|\.config\/ljos)/.test(path)));
}

/** A second ljos, somewhere else. */
export function copyOfBinary(box: Sandbox, path = "it's elsewhere/ljos") {
  mkdirSync(dirname(box.path(path)), { recursive: true });
  copyFileSync(BINARY, box.path(path));
  return box.path(path);
}
