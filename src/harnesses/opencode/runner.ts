import { writeAtomic } from "../../system/files.ts";
import { asObject, asText } from "../../system/json.ts";
import { briefFromOutside, jsonLines, modelFlag, total } from "../launching.ts";
import type { HeadlessReply, HeadlessRequest, Launch, Runner } from "../runner.ts";

const AGENT = "ljos.headless";

export const runner: Runner = {
  headless: { launch, read },
  pane: {
    takesPrompt: true,
    launch: ({ model, resume, prompt }) => ({
      argv: [
        "opencode",
        ...modelFlag(model),
        ...(resume ? ["--continue"] : []),
        ...(prompt ? [`--prompt=${prompt}`] : []),
      ],
    }),
  },
};

function launch(request: HeadlessRequest): Launch {
  const { scratch, persona, model } = request;
  const permission = { "*": "deny", read: "allow", grep: "allow", glob: "allow", external_directory: "allow" };
  const config = {
    agent: { [AGENT]: { mode: "primary", permission } },
    mcp: { ljos: { enabled: false } },
    share: "disabled",
  };
  writeAtomic(`${scratch}/opencode.json`, JSON.stringify(config));
  return {
    argv: [
      "opencode",
      "run",
      "--format=json",
      `--agent=${AGENT}`,
      `--title=ljos: ${persona}`,
      `--dir=${scratch}`,
      ...modelFlag(model),
    ],
    env: { OPENCODE_DISABLE_PROJECT_CONFIG: "0" },
    stdin: briefFromOutside(request),
    cwd: scratch,
  };
}

function read(stdout: string): HeadlessReply {
  const events = jsonLines(stdout);
  const parts = (type: string) => events.filter((event) => event.type === type).map((event) => asObject(event.part));
  const steps = parts("step_finish");
  const error = asObject(events.findLast((event) => event.type === "error")?.error);
  return {
    text: asText(parts("text").at(-1)?.text) ?? "",
    error: asText(asObject(error.data).message) ?? asText(error.name),
    tokens: total(
      steps.map((step) => step.tokens),
      "total",
    ),
    // A model without a price costs 0.
    cost: total(steps, "cost") || undefined,
  };
}
