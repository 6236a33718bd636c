import { defineCommand } from "../command.ts";

// Only its help: src/main.ts runs the hook before the command line's code is loaded.
export const command = defineCommand({
  description: "Record a harness's tool call, read from stdin; `onboard` registers it",
  examples: ["ljos hook --harness claude < payload.json"],
  plumbing: true,
  args: {
    harness: { type: "string", valueHint: "HARNESS", description: "The sender; by default, told from the payload" },
  },
  run: async () => undefined,
});
