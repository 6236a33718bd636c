import { describeLessons, remember } from "../../ops/remember.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  description: "Keep a lesson that opens a persona's next briefs",
  examples: [
    "ljos remember 'Check that a migration can be rolled back.' --as skeptic",
    "ljos remember --list --as skeptic",
    "ljos remember --drop 2 --as skeptic",
  ],
  mcpTool: "ljos_remember",
  args: {
    text: { type: "positional", as: "text", description: "The lesson" },
    as: { type: "string", valueHint: "NAME", description: "The persona; one that is running may leave it out" },
    list: { type: "boolean", description: "Number the persona's lessons" },
    drop: { type: "string", as: "count", valueHint: "N", description: "Drop the lesson with this number" },
  },
  async run(args, { caller }) {
    const data = await remember(caller, args);
    return { data, text: describeLessons(data) };
  },
});
