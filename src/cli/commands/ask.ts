import { ask } from "../../ops/ask.ts";
import { defineCommand } from "../command.ts";
import { statusOutput } from "../layout.ts";
import { TIMEOUT_ARG } from "../timeout-arg.ts";

export const command = defineCommand({
  description: "Hand a task to a persona in its own terminal pane",
  details: "Opens the pane in herdr, tmux or a [[tool]] of yours, or finds it again. It stays open for the next task.",
  examples: [
    "ljos ask reviewer 'Is the retry loop in src/net.ts bounded?' --wait",
    "ljos ask skeptic 'Why did you vote hold?' --on d-4k7m2p9x --wait",
  ],
  mcpTool: "ljos_ask",
  args: {
    name: { type: "positional", required: true, description: "The persona" },
    text: { type: "positional", required: true, as: "text", description: "The task" },
    on: { type: "string", valueHint: "ID", description: "Add this decision and the persona's own ballot" },
    runner: { type: "string", valueHint: "HARNESS", description: "The harness, for a persona that names none" },
    wait: { type: "boolean", description: "Wait for the reply, and print it" },
    timeout: TIMEOUT_ARG,
  },
  async run(args, context) {
    const data = await ask(context, args);
    const { status, persona: name, detail, reply } = data;
    return reply === null ? statusOutput([{ status, name, detail }], data) : { data, text: reply };
  },
});
