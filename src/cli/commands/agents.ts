import { agents } from "../../ops/agents.ts";
import { defineCommand } from "../command.ts";
import { DRY_RUN, setupOutput } from "../setup-output.ts";

export const command = defineCommand({
  description: "Write a harness's agent definition for each persona",
  details: "`onboard` does this and the rest of the set-up. A file that ljos did not write is never touched.",
  examples: ["ljos agents --harness claude"],
  args: {
    harness: { type: "string", required: true, valueHint: "HARNESS", description: "The harness" },
    "dry-run": DRY_RUN,
  },
  run: async (args, { caller }) => setupOutput(await agents(caller, args.harness, args["dry-run"] === true)),
});
