import { personas } from "../../ops/personas.ts";
import { oneLine } from "../../system/text.ts";
import { defineCommand } from "../command.ts";
import { columns } from "../layout.ts";

export const command = defineCommand({
  description: "List the personas",
  examples: ["ljos personas"],
  mcpTool: "ljos_personas",
  args: {},
  async run() {
    const data = await personas();
    const rows = data.map(({ name, about, view, check }) => [name, about.join(", "), oneLine(check ?? view, 60)]);
    return { data, text: columns(rows) };
  },
});
