import { writeAtomic } from "../../system/files.ts";
import { asNumber, asObject, asText } from "../../system/json.ts";
import { briefFromOutside, jsonDocument, lastArgument, modelFlag } from "../launching.ts";
import type { HeadlessReply, Runner } from "../runner.ts";

const HEADLESS = [
  "--output-format=json",
  "--verbatim",
  "--tools=read_file,grep,list_dir",
  // The two that reach MCP servers stay unless they are named here.
  "--disallowed-tools=search_tool,use_tool",
  "--permission-mode=dontAsk",
];

export const runner: Runner = {
  headless: {
    launch(request) {
      const brief = `${request.scratch}/grok-brief.md`;
      writeAtomic(brief, briefFromOutside(request), 0o600);
      return {
        argv: ["grok", `--prompt-file=${brief}`, ...HEADLESS, ...modelFlag(request.model)],
        env: { GROK_MEMORY: "0" },
        cwd: request.scratch,
      };
    },
    read,
  },
  pane: {
    takesPrompt: true,
    launch: ({ model, resume, prompt }) => ({
      argv: ["grok", ...modelFlag(model), ...(resume ? ["--continue"] : []), ...lastArgument(prompt)],
    }),
  },
};

function read(stdout: string): HeadlessReply {
  const result = jsonDocument(stdout);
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
