import { listDir } from "../../system/files.ts";
import { asNumber, asObject, asText } from "../../system/json.ts";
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
    launch: ({ model, home, folders, resume, prompt }) => ({
      argv: [
        "claude",
        // Unlike --add-dir, this loads no skill or plugin from the folders.
        `--settings=${JSON.stringify({ permissions: { additionalDirectories: folders } })}`,
        ...modelFlag(model),
        ...(resume && hasConversation(home) ? ["--continue"] : []),
        ...lastArgument(prompt),
      ],
    }),
  },
};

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
