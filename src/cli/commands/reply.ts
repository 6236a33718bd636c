import { describeReply, reply } from "../../ops/reply.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  description: "Answer a task, as the persona that was asked",
  examples: ["ljos reply t-8c2mq4xa 'No: nothing ends the loop after a 503.'"],
  mcpTool: "ljos_reply",
  args: {
    task: { type: "positional", required: true, description: "The task" },
    text: { type: "positional", required: true, as: "text", description: "The answer" },
  },
  async run(args, { caller }) {
    const data = reply(caller, args);
    return { data, text: describeReply(data) };
  },
});
