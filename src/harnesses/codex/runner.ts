import { readText } from "../../system/files.ts";
import { asObject, asText, parseObject } from "../../system/json.ts";
import { dirFromEnv } from "../../system/paths.ts";
import { briefFromOutside, jsonLines, lastArgument, modelFlag, total } from "../launching.ts";
import type { HeadlessReply, HeadlessRequest, Launch, Runner } from "../runner.ts";

const HEADLESS = [
  "--json",
  "--ephemeral",
  "--skip-git-repo-check",
  "--sandbox=read-only",
  // A command that one of the user's rules allows would run outside the sandbox.
  "--ignore-rules",
  '--config=approval_policy="never"',
  '--config=web_search="disabled"',
  "--config=agents.enabled=false",
  ...["hooks", "plugins", "apps", "multi_agent", "memories"].map((feature) => `--config=features.${feature}=false`),
];

/** Codex refuses a longer prompt, whatever the model. */
const PROMPT_CHARACTERS = 1024 * 1024;

export const runner: Runner = {
  headless: { launch, read },
  pane: {
    takesPrompt: () => true,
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

function launch(request: HeadlessRequest): Launch {
  const brief = briefFromOutside(request);
  const pointer = `Your brief is the file ${request.promptFile}. Read it in parts, to its end, and do as it says.`;
  return {
    argv: ["codex", "exec", ...HEADLESS, withoutServers(), ...modelFlag(request.model), "-"],
    stdin: brief.length > PROMPT_CHARACTERS ? briefFromOutside({ ...request, prompt: pointer }) : brief,
    cwd: request.scratch,
  };
}

/** MCP servers run outside the sandbox. Each is switched off by name, and naming one that is not there is an error. */
function withoutServers(): string {
  let names: string[] = [];
  try {
    const config = Bun.TOML.parse(readText(`${dirFromEnv("CODEX_HOME", ".codex")}/config.toml`) ?? "");
    names = Object.keys(asObject(asObject(config).mcp_servers));
  } catch {
    // Codex cannot read the file either, and says so.
  }
  return `--config=mcp_servers={${names.map((name) => `${JSON.stringify(name)}={enabled=false}`).join(",")}}`;
}

function read(stdout: string): HeadlessReply {
  const events = jsonLines(stdout);
  const answer = events.map((event) => asObject(event.item)).findLast((item) => item.type === "agent_message");
  const failure = asText(asObject(events.findLast((event) => event.type === "turn.failed")?.error).message);
  return {
    text: asText(answer?.text) ?? "",
    // An API's refusal comes as its whole JSON body.
    error: asText(asObject(parseObject(failure ?? "")?.error).message) ?? failure,
    tokens: total(
      events.map((event) => event.usage),
      "input_tokens",
      "output_tokens",
    ),
  };
}
