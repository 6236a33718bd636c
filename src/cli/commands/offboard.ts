import { offboard } from "../../ops/offboard.ts";
import { defineCommand } from "../command.ts";
import { DRY_RUN, setupOutput } from "../setup-output.ts";

export const command = defineCommand({
  description: "Take out what `onboard` added, and nothing else",
  details: "Personas, decisions and ballots stay.",
  examples: ["ljos offboard", "ljos offboard --harness gemini"],
  args: {
    harness: { type: "string", valueHint: "HARNESS", description: "Only this one; by default, all" },
    "dry-run": DRY_RUN,
  },
  run: async (args, { caller }) => setupOutput(await offboard(caller, args.harness, args["dry-run"] === true)),
});
