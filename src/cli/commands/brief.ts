import { brief } from "../../ops/brief.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  description: "Print all that a persona needs to cast its ballot",
  examples: ["ljos brief reviewer d-4k7m2p9x", "ljos brief reviewer d-4k7m2p9x --page 2"],
  mcpTool: "ljos_brief",
  selfArg: "name",
  args: {
    name: { type: "positional", required: true, description: "The persona" },
    id: { type: "positional", description: "The decision; by default the only open one that it has not cast on" },
    page: { type: "string", as: "count", valueHint: "N", description: "The page of a long brief" },
  },
  async run({ name, id, page }, { caller }) {
    const data = await brief(caller, { name, decision: id, page });
    return { data, text: data.text };
  },
});
