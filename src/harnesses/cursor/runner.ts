// Written from Cursor's documentation, and never run against the program itself.
import { listDir } from "../../system/files.ts";
import { asText } from "../../system/json.ts";
import { dirFromEnv } from "../../system/paths.ts";
import { briefFromOutside, jsonLines, lastArgument, modelFlag, realPath, total } from "../launching.ts";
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
    launch: ({ model, home, resume, prompt }) => ({
      argv: [
        PROGRAM,
        ...modelFlag(model),
        ...(resume && hasConversation(home) ? ["--continue"] : []),
        ...lastArgument(prompt),
      ],
    }),
  },
};

/** Users report chats under the MD5 of their folder, in any of these places. Where none is found, a new one starts. */
function hasConversation(home: string): boolean {
  const config = dirFromEnv("XDG_CONFIG_HOME", ".config");
  const roots = [dirFromEnv("CURSOR_CONFIG_DIR", ".cursor"), `${config}/cursor`, `${config}/Cursor`];
  return roots.some((root) => listDir(`${root}/chats/${Bun.MD5.hash(realPath(home), "hex")}`).length > 0);
}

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
