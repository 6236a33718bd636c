import { exportRecord } from "../../ops/export.ts";
import { defineCommand } from "../command.ts";
import { STDOUT, write } from "../terminal.ts";

export const command = defineCommand({
  description: "Print the whole record as JSON Lines",
  details:
    "This counts as a look at every open decision: a ballot that this session casts on one afterwards is not counted.",
  examples: ["ljos export > record.jsonl"],
  args: {},
  async run(_args, context) {
    for (const chunk of exportRecord(context)) if (!write(STDOUT, chunk)) break;
    return undefined;
  },
});
