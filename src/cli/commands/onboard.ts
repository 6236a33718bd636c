import { onboard } from "../../ops/onboard.ts";
import { defineCommand } from "../command.ts";
import { DRY_RUN, setupOutput } from "../setup-output.ts";

export const command = defineCommand({
  description: "Set up your coding agents: personas, hooks, MCP server, skill and allow rules",
  details: "It keeps all else in their settings, and is safe to run again. ljos starts only harnesses that it set up.",
  examples: ["ljos onboard --dry-run", "ljos onboard", "ljos onboard --harness codex"],
  args: {
    harness: { type: "string", valueHint: "HARNESS", description: "Only this one; by default, all that are found" },
    "dry-run": DRY_RUN,
  },
  run: async (args, { caller }) => setupOutput(await onboard(caller, args.harness, args["dry-run"] === true)),
});
