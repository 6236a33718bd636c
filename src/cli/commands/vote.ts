import { describeReceipt, vote } from "../../ops/vote.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  description: "Cast this session's one ballot on a decision",
  examples: ["ljos vote d-4k7m2p9x --for hold --why 'The retry loop has no limit.' --confidence 0.8"],
  mcpTool: "ljos_vote",
  args: {
    id: { type: "positional", required: true, description: "The decision" },
    for: { type: "string", valueHint: "OPTION", description: "The option to vote for" },
    abstain: { type: "boolean", description: "Vote for none" },
    why: { type: "string", as: "text", valueHint: "TEXT", description: "The reason" },
    confidence: { type: "string", as: "number", valueHint: "P", description: "The chance of being right, from 0 to 1" },
    as: { type: "string", valueHint: "NAME", description: "The persona that is casting" },
    withdraw: { type: "boolean", description: "Take back this session's ballot" },
  },
  async run({ id, for: choice, ...rest }, { caller }) {
    const receipt = await vote(caller, { decision: id, choice, ...rest });
    return { data: receipt, text: describeReceipt(receipt) };
  },
});
