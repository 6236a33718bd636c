import { writeAtomic } from "../../system/files.ts";
import { asObject, asText } from "../../system/json.ts";
import { briefFromOutside, jsonDocument, modelFlag, total } from "../launching.ts";
import type { HeadlessReply, HeadlessRequest, Launch, Runner } from "../runner.ts";

export const runner: Runner = {
  headless: { launch, read },
  pane: {
    takesPrompt: true,
    launch: ({ model, resume, prompt }) => ({
      argv: [
        "gemini",
        ...modelFlag(model),
        ...(resume ? ["--resume=latest"] : []),
        ...(prompt ? [`--prompt-interactive=${prompt}`] : []),
      ],
    }),
  },
};

function launch(request: HeadlessRequest): Launch {
  const { scratch, cwd, model } = request;
  const settings = {
    context: { includeDirectories: [cwd], fileName: "ljos-reads-no-instruction-files.md" },
    tools: { core: ["read_file", "list_directory", "glob", "grep_search"] },
    hooksConfig: { enabled: false },
    skills: { enabled: false },
    experimental: { enableAgents: false },
  };
  writeAtomic(`${scratch}/.gemini/settings.json`, JSON.stringify(settings));
  // A plain prompt has every `@word` rewritten and read as a path. What follows a custom command is sent as it is.
  writeAtomic(`${scratch}/.gemini/commands/ljos-brief.toml`, 'prompt = "Your brief follows."\n');
  const flags = [
    "--output-format=json",
    "--approval-mode=default",
    "--extensions=none",
    "--allowed-mcp-server-names=none",
  ];
  return {
    argv: ["gemini", ...flags, ...modelFlag(model)],
    env: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
    stdin: `/ljos-brief\n${briefFromOutside(request)}`,
    cwd: scratch,
  };
}

function read(stdout: string): HeadlessReply {
  const result = jsonDocument(stdout);
  const models = Object.entries(asObject(asObject(result.stats).models));
  return {
    text: asText(result.response) ?? "",
    error: asText(asObject(result.error).message),
    // A small model routes the request; the one in the main role answers it.
    model: models.findLast(([, stats]) => asObject(asObject(stats).roles).main)?.[0],
    tokens: total(
      models.map(([, stats]) => asObject(stats).tokens),
      "total",
    ),
  };
}
