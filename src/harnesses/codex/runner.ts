import { asObject, asText } from "../../system/json.ts";
import { briefFromOutside, jsonLines, lastArgument, modelFlag, total } from "../launching.ts";
import type { HeadlessReply, Runner } from "../runner.ts";

const HEADLESS = [
  "--json",
  "--ephemeral",
  "--skip-git-repo-check",
  "--sandbox=read-only",
  // A command that one of the user's rules allows would run outside the sandbox.
  "--ignore-rules",
  '--config=approval_policy="never"',
  '--config=web_search="disabled"',
  ...["hooks", "plugins", "apps", "multi_agent", "memories"].map((feature) => `--config=features.${feature}=false`),
];

export const runner: Runner = {
  headless: {
    launch: (request) => ({
      argv: ["codex", "exec", ...HEADLESS, ...modelFlag(request.model), "-"],
      stdin: briefFromOutside(request),
      cwd: request.scratch,
    }),
    read,
  },
  pane: {
    takesPrompt: true,
    // Under the shared daemon, every pane's commands get the environment of the first pane.
    launch: ({ model, resume, prompt }) => ({
      argv: [
        "codex",
        ...(resume ? ["resume", "--last"] : []),
        "--no-daemon",
        ...modelFlag(model),
        ...lastArgument(prompt),
      ],
    }),
  },
};

function read(stdout: string): HeadlessReply {
  const events = jsonLines(stdout);
  const answer = events.map((event) => asObject(event.item)).findLast((item) => item.type === "agent_message");
  const failure = events.findLast((event) => event.type === "turn.failed");
  return {
    text: asText(answer?.text) ?? "",
    error: asText(asObject(failure?.error).message),
    tokens: total(
      events.map((event) => event.usage),
      "input_tokens",
      "output_tokens",
    ),
  };
}
