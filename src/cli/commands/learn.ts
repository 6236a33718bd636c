import { describeLearned, learn, WHAT_AN_OUTCOME_IS } from "../../ops/learn.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  description: "Close a decision with its outcome, and learn whom to believe",
  details: `${WHAT_AN_OUTCOME_IS} Otherwise the persona that caught the bug is the one marked wrong. Run it again to \
correct a mistaken outcome.`,
  examples: ["ljos learn d-4k7m2p9x --outcome hold", "ljos learn d-4k7m2p9x --void"],
  mcpTool: "ljos_learn",
  args: {
    id: { type: "positional", required: true, description: "The decision" },
    outcome: {
      type: "string",
      valueHint: "OPTION",
      description: "The option that was right for the material as filed",
    },
    void: { type: "boolean", description: "Close it without scoring anyone" },
  },
  async run({ id, ...rest }, { caller }) {
    const data = learn(caller, { decision: id, ...rest });
    return { data, text: describeLearned(data) };
  },
});
