import { defineCommand } from "../command.ts";
import { columns } from "../layout.ts";

export const command = defineCommand({
  description: "Show who ljos takes this caller to be",
  examples: ["ljos seat --json"],
  args: {},
  async run(_args, { caller, note }) {
    const { session, evidence, harness, persona, doubt } = caller;
    if (doubt) note(doubt);
    const data = { session, evidence, harness, persona };
    return { data, text: columns(Object.entries(data).map(([key, value]) => [key, value ?? "none"])) };
  },
});
