import { parse } from "jsonc-parser";
import { asObject, asText, type JsonObject, parseObject } from "../../system/json.ts";
import { briefFromOutside, jsonLines, modelFlag, total } from "../launching.ts";
import type { HeadlessReply, HeadlessRequest, Launch, Runner } from "../runner.ts";

/** No persona's agent can have this name. */
const AGENT = "ljos.headless";

export const runner: Runner = {
  headless: { launch, read },
  pane: {
    takesPrompt: () => true,
    // Its input line has no mark of its own.
    isListening: (screen) => screen.includes("ctrl+p"),
    launch: ({ model, folders, resume, prompt }) => ({
      argv: [
        "opencode",
        // The full-screen interface drops --prompt when it continues a conversation.
        "--mini",
        ...modelFlag(model),
        ...(resume ? ["--continue"] : []),
        ...(prompt ? [`--prompt=${prompt}`] : []),
      ],
      env: { OPENCODE_PERMISSION: JSON.stringify(reaching(folders)) },
    }),
  },
};

/** Permission to go into these folders. A rule of the user's in the same variable comes first. */
function reaching(folders: readonly string[]): JsonObject {
  const external_directory = Object.fromEntries(folders.map((folder) => [`${folder}/*`, "allow"]));
  return { external_directory, ...parseObject(process.env.OPENCODE_PERMISSION ?? "") };
}

function launch(request: HeadlessRequest): Launch {
  const { scratch, cwd, persona, model } = request;
  const permission = {
    "*": "deny",
    read: "allow",
    grep: "allow",
    glob: "allow",
    external_directory: { "*": "deny", [`${cwd}/*`]: "allow" },
  };
  // The user may keep a provider in this variable.
  const config = {
    ...asObject(parse(process.env.OPENCODE_CONFIG_CONTENT ?? "")),
    agent: { [AGENT]: { mode: "primary", permission } },
    mcp: { ljos: { enabled: false } },
    share: "disabled",
  };
  // With a title given, no model is asked for one. Without --dir, it starts in $PWD.
  const flags = ["--format=json", `--agent=${AGENT}`, `--title=ljos: ${persona}`, `--dir=${scratch}`];
  return {
    argv: ["opencode", "run", ...flags, ...modelFlag(model)],
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config), OPENCODE_DISABLE_PROJECT_CONFIG: "1" },
    stdin: briefFromOutside(request),
    cwd: scratch,
  };
}

function read(stdout: string): HeadlessReply {
  const events = jsonLines(stdout);
  const parts = (type: string) => events.filter((event) => event.type === type).map((event) => asObject(event.part));
  const steps = parts("step_finish");
  const error = asObject(events.findLast((event) => event.type === "error")?.error);
  const failure = asText(asObject(error.data).message) ?? asText(error.name);
  const hint = error.name === "UnknownError" ? " A model that `opencode models` does not list is one cause." : "";
  return {
    text: asText(parts("text").at(-1)?.text) ?? "",
    error: failure && failure + hint,
    tokens: total(
      steps.map((step) => step.tokens),
      "total",
    ),
    // A model without a price costs 0.
    cost: total(steps, "cost") || undefined,
  };
}
