import { listDir, writeAtomic } from "../../system/files.ts";
import { asNumber, asObject, asText, parseObject } from "../../system/json.ts";
import { dirFromEnv } from "../../system/paths.ts";
import { briefFromOutside, lastArgument, modelFlag, realPath } from "../launching.ts";
import type { HeadlessReply, HeadlessRequest, Launch, Runner } from "../runner.ts";

const HEADLESS = [
  "--output-format=json",
  "--verbatim",
  "--tools=read_file,grep,list_dir",
  // The two that reach MCP servers stay unless they are named here.
  "--disallowed-tools=search_tool,use_tool",
  "--permission-mode=dontAsk",
];

/** Without these keys, reading a file brings in the skills and instruction files of the folders above it. */
const AGENT = "---\nname: ljos\ndescription: A headless persona\ndiscoverSkills: false\nagentsMd: false\n---\n";

const SWITCHED_OFF = ["MEMORY", "TURN_SUMMARY", "CLAUDE_HOOKS_ENABLED", "CLAUDE_MCPS_ENABLED", "CURSOR_MCPS_ENABLED"];

export const runner: Runner = {
  headless: { launch, read },
  pane: {
    takesPrompt: () => true,
    launch: ({ model, home, resume, prompt }) => ({
      argv: [
        "grok",
        ...modelFlag(model),
        ...(resume && hasConversation(home) ? ["--continue"] : []),
        ...lastArgument(prompt),
      ],
    }),
  },
};

function launch(request: HeadlessRequest): Launch {
  const [brief, agent] = [`${request.scratch}/grok-brief.md`, `${request.scratch}/grok-agent.md`];
  writeAtomic(brief, briefFromOutside(request), 0o600);
  writeAtomic(agent, AGENT);
  return {
    argv: ["grok", `--prompt-file=${brief}`, `--agent=${agent}`, ...HEADLESS, ...modelFlag(request.model)],
    env: Object.fromEntries(SWITCHED_OFF.map((name) => [`GROK_${name}`, "0"])),
    cwd: request.scratch,
  };
}

/** With nothing to continue, or only a session that never got a prompt, --continue exits. */
function hasConversation(home: string): boolean {
  const percent = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  const folder = encodeURIComponent(realPath(home)).replace(/[!'()*]/g, percent);
  const files = listDir(`${dirFromEnv("GROK_HOME", ".grok")}/sessions/${folder}`);
  return files.includes("prompt_history.jsonl") && files.length > 1;
}

function read(stdout: string): HeadlessReply {
  // Notices may come before the object.
  const result = parseObject(stdout.slice(stdout.search(/^\{/m))) ?? {};
  // A turn that was cancelled or cut short still exits 0.
  const stopReason = asText(result.stopReason) ?? "end_turn";
  return {
    text: asText(result.text) ?? "",
    error: asText(result.message) ?? (stopReason === "end_turn" ? undefined : `stopped: ${stopReason}`),
    model: Object.keys(asObject(result.modelUsage))[0],
    tokens: asNumber(asObject(result.usage).total_tokens),
    cost: asNumber(result.total_cost_usd),
  };
}
