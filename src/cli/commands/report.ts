import { defineCommand } from "../command.ts";

export const command = defineCommand({
  description: "Write a verdict as Markdown for a pull request, or as one HTML page",
  details: "This counts as a look, as `consensus` does. It exits 0 whatever the verdict is.",
  examples: [
    "ljos report d-4k7m2p9x | gh pr comment --body-file -",
    "ljos report d-4k7m2p9x --format html > report.html",
  ],
  args: {
    id: { type: "positional", required: true, description: "The decision" },
    format: { type: "string", valueHint: "markdown|html", description: "The format; markdown by default" },
  },
  async run({ id, format }, context) {
    // Help and completions load every command, and have no use for a Markdown parser.
    const { report } = await import("../../ops/report.ts");
    const data = await report(context, { decision: id, format });
    return { data, text: data.text };
  },
});
