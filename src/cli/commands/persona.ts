import { persona } from "../../ops/persona.ts";
import { defineCommand } from "../command.ts";
import { columns, statusOutput } from "../layout.ts";

export const command = defineCommand({
  description: "Add, change, show or retire a persona",
  details: "Only the fields given change. An empty value clears its field.",
  examples: [
    "ljos persona dba --view 'You guard the database: locks, indexes, migrations.' --about sql",
    "ljos persona skeptic --runner codex",
    "ljos persona tests --check 'npm test'",
  ],
  args: {
    name: { type: "positional", required: true, description: "The persona" },
    view: { type: "string", as: "text", valueHint: "TEXT", description: "What it looks for" },
    about: { type: "string", as: "list", valueHint: "TOPIC", description: "A topic that it knows; repeatable" },
    runner: { type: "string", valueHint: "HARNESS", description: "The harness that runs it" },
    model: { type: "string", valueHint: "MODEL", description: "The model, as that harness names it" },
    check: { type: "string", valueHint: "COMMAND", description: "Vote by a command: exit 0 is the first option" },
    retire: { type: "boolean", description: "Take it off every panel; its record stays" },
  },
  async run(args, { caller }) {
    const data = await persona(caller, args);
    if (data.rows.length > 0) return statusOutput(data.rows, data);
    const { name, about, runner, model, check, view } = data;
    const fields = Object.entries({ name, about: about.join(", "), runner, model, check });
    return {
      data,
      text: `${columns(fields.flatMap(([key, value]) => (value ? [[key, value]] : [])))}\n\n${view}`.trim(),
    };
  },
});
