import { consensus } from "../../ops/consensus.ts";
import { defineCommand } from "../command.ts";
import { TIMEOUT_ARG } from "../timeout-arg.ts";
import { verdictOutput } from "../verdict-text.ts";

export const command = defineCommand({
  description: "Print a decision's verdict and its ballots",
  details: "This counts as a look: a ballot that this session casts afterwards is not blind, and is not counted.",
  examples: ["ljos consensus d-4k7m2p9x --wait", "ljos consensus d-4k7m2p9x --require ship"],
  mcpTool: "ljos_consensus",
  args: {
    id: { type: "positional", required: true, description: "The decision" },
    require: { type: "string", valueHint: "OPTION", description: "Exit 0 only on a clean verdict for this option" },
    wait: { type: "boolean", description: "Wait for everyone on the roster" },
    timeout: TIMEOUT_ARG,
  },
  async run({ id, ...rest }, context) {
    return verdictOutput(await consensus(context, { decision: id, ...rest }), context);
  },
});
