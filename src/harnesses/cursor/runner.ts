// Written from Cursor's documentation, and never run against the program itself.
import { asText } from "../../system/json.ts";
import { briefFromOutside, jsonLines, lastArgument, modelFlag, total } from "../launching.ts";
import type { HeadlessReply, Runner } from "../runner.ts";

/** It is also installed as `agent`, a name that other programs use too. */
const PROGRAM = "cursor-agent";

export const runner: Runner = {
  headless: {
    launch: (request) => ({
      // Ask mode is read-only. The trust is for the scratch folder, and MCP servers stay unapproved.
      argv: [PROGRAM, "--print", "--output-format=stream-json", "--mode=ask", "--trust", ...modelFlag(request.model)],
      stdin: briefFromOutside(request),
      cwd: request.scratch,
    }),
    read,
  },
  pane: {
    takesPrompt: () => true,
    launch: ({ model, resume, prompt }) => ({
      argv: [PROGRAM, ...modelFlag(model), ...(resume ? ["--continue"] : []), ...lastArgument(prompt)],
    }),
  },
};

function read(stdout: string): HeadlessReply {
  const events = jsonLines(stdout);
  const result = events.findLast((event) => event.type === "result") ?? {};
  const text = asText(result.result) ?? "";
  return {
    ...(result.is_error ? { text: "", error: text || asText(result.subtype) } : { text }),
    model: asText(events.find((event) => event.subtype === "init")?.model),
    tokens: total([result.usage], "inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens"),
  };
}
