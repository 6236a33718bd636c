import { defineCommand } from "../command.ts";

export const command = defineCommand({
  description: "Serve ljos's tools over MCP on stdio; `onboard` registers it",
  examples: ["ljos mcp", "ljos mcp --seat reviewer"],
  plumbing: true,
  args: { seat: { type: "string", valueHint: "NAME", description: "Serve this one persona, as its private server" } },
  async run({ seat }, { serve }) {
    await serve(seat);
    return undefined;
  },
});
