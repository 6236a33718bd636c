import { file } from "../../ops/file.ts";
import { defineCommand } from "../command.ts";
import { FILING_ARGS } from "../filing-args.ts";

export const command = defineCommand({
  description: "File a decision and print its id",
  examples: ['ljos file "Which queue?" --options sqs,kafka --attach design.md', 'ljos file "Ship it?" --diff main'],
  mcpTool: "ljos_file",
  args: { title: { type: "positional", as: "text", required: true, description: "The question" }, ...FILING_ARGS },
  async run(args, context) {
    const filed = await file(context, args);
    return { data: filed, text: filed.id };
  },
});
