import { listDir, readText, writeAtomic } from "../../system/files.ts";
import { asNumber, asObject, asText, parseObject } from "../../system/json.ts";
import { dirFromEnv } from "../../system/paths.ts";
import { jsonLines, lastArgument, modelFlag, realPath, total } from "../launching.ts";
import type { HeadlessReply, Runner } from "../runner.ts";

const HEADLESS = [
  "--print",
  "--output-format=stream-json",
  "--verbose",
  "--no-session-persistence",
  // --bare switches off much the same, and a subscription's login with it.
  "--safe-mode",
  "--setting-sources=user",
  "--strict-mcp-config",
  "--disable-slash-commands",
  "--tools=Read,Grep,Glob",
  "--permission-mode=dontAsk",
];

/** Claude Code reads a changed settings file once it has been still for a second, and gives no sign of it. */
const RELOAD_MS = 2000;

export const runner: Runner = {
  headless: {
    launch: ({ model, prompt, cwd }) => ({
      argv: ["claude", ...HEADLESS, ...modelFlag(model)],
      env: { CLAUDE_CODE_DISABLE_FILE_MENTIONS: "1" },
      // The first line also keeps a brief from starting with a slash, which would make it a command.
      stdin: `The folder under review is ${cwd}.\n\n${prompt}`,
    }),
    read,
  },
  pane: {
    takesPrompt: () => true,
    launch({ model, home, folders, resume, prompt }) {
      // Only a settings file that is there at the start is watched.
      if (readText(localSettings(home)) === undefined) writeAtomic(localSettings(home), "{}\n");
      return {
        argv: [
          "claude",
          // Unlike --add-dir, this loads no skill or plugin from the folders.
          `--settings=${JSON.stringify({ permissions: { additionalDirectories: folders } })}`,
          ...modelFlag(model),
          ...(resume && hasConversation(home) ? ["--continue"] : []),
          ...lastArgument(prompt),
        ],
      };
    },
    admit,
  },
};

const localSettings = (home: string): string => `${home}/.claude/settings.local.json`;

async function admit(home: string, folders: readonly string[]): Promise<void> {
  // Claude Code keeps the user's own approvals in this file, so one that does not parse is left alone.
  const settings = parseObject(readText(localSettings(home)) ?? "");
  if (!settings) return;
  const permissions = asObject(settings.permissions);
  const additionalDirectories = [...new Set([permissions.additionalDirectories ?? [], folders].flat())];
  const changed = { ...settings, permissions: { ...permissions, additionalDirectories } };
  writeAtomic(localSettings(home), `${JSON.stringify(changed, null, 2)}\n`);
  await Bun.sleep(RELOAD_MS);
}

/** With nothing to continue, --continue exits. */
function hasConversation(home: string): boolean {
  const folder = realPath(home).replace(/[^a-zA-Z0-9]/g, "-");
  const files = listDir(`${dirFromEnv("CLAUDE_CONFIG_DIR", ".claude")}/projects/${folder}`);
  return files.some((name) => name.endsWith(".jsonl"));
}

function read(stdout: string): HeadlessReply {
  const events = jsonLines(stdout);
  const result = events.findLast((event) => event.type === "result") ?? {};
  const text = asText(result.result) ?? "";
  const spent = Object.values(asObject(result.modelUsage));
  const usage = {
    tokens: total(spent, "inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"),
    cost: asNumber(result.total_cost_usd),
  };
  if (result.is_error) {
    const errors = Array.isArray(result.errors) ? result.errors.join("; ") : "";
    return { ...usage, text: "", error: text || errors || asText(result.subtype) };
  }
  const answer = events.findLast((event) => event.type === "assistant");
  return { ...usage, text, model: asText(asObject(answer?.message).model) };
}
