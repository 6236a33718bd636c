import { DEFAULT_TIMEOUT_S } from "../../ops/context.ts";
import { describeSpawnList, type Preview, panel } from "../../ops/panel.ts";
import { DEFAULT_JOBS } from "../../seating/headless/panel.ts";
import { formatBytes } from "../../system/limits.ts";
import { oneLine } from "../../system/text.ts";
import { defineCommand } from "../command.ts";
import { FILING_ARGS } from "../filing-args.ts";
import { columns } from "../layout.ts";
import { live } from "../live.ts";
import { verdictOutput } from "../verdict-text.ts";

export const command = defineCommand({
  description: "Put a question to the personas and print their verdict",
  details: "Given a decision's id, it seats only those who have not cast.",
  examples: [
    'ljos panel "Ship it?" --diff main --require ship',
    "ljos panel --again",
    'ljos panel "Which queue?" --options sqs,kafka --attach design.md',
  ],
  mcpTool: "ljos_panel",
  args: {
    question: { type: "positional", as: "text", description: "A question, or the id of a decision" },
    again: { type: "boolean", description: "Ask again with a fresh diff; by default, this branch's latest decision" },
    ...FILING_ARGS,
    personas: {
      type: "string",
      valueHint: "DIR",
      description: "Seat a team's personas from this folder; headless only",
    },
    in: { type: "string", valueHint: "headless|panes|subagents", description: "How they sit; headless by default" },
    runner: { type: "string", valueHint: "HARNESS", description: "The harness for personas that name none" },
    jobs: { type: "string", as: "count", valueHint: "N", description: `Runs at once; ${DEFAULT_JOBS} by default` },
    timeout: {
      type: "string",
      as: "seconds",
      valueHint: "SECONDS",
      description: `The time for each persona; ${DEFAULT_TIMEOUT_S} by default`,
    },
    require: { type: "string", valueHint: "OPTION", description: "Exit 0 only on a clean verdict for this option" },
    "dry-run": { type: "boolean", description: "Show who would sit, and run nothing" },
  },
  async run({ question, "dry-run": dryRun, ...flags }, context) {
    const target = flags.again || /^\s*d-\w*\s*$/i.test(question ?? "") ? { decision: question } : { question };
    const result = await live(context, (liveContext) => panel(liveContext, { ...flags, ...target, dryRun }));
    if ("settled" in result) return verdictOutput(result.settled, context);
    if ("preview" in result) return { data: result.preview, text: previewText(result.preview) };
    return { data: result.spawnList, text: describeSpawnList(result.spawnList) };
  },
});

function previewText({ title, options, seats, unseated }: Preview): string {
  const rows = seats.map((seat) => [
    seat.persona,
    seat.in,
    seat.runner ?? "this harness",
    seat.briefBytes === null ? "" : (seat.model ?? "its default model"),
    seat.briefBytes === null ? "" : `a brief of ${formatBytes(seat.briefBytes)}`,
  ]);
  return [
    `${oneLine(title)}  (${options.join(", ")})`,
    columns(rows),
    ...unseated.map(({ voter, reason }) => `${voter} would not sit: ${reason}.`),
  ]
    .filter(Boolean)
    .join("\n");
}
