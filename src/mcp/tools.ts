// The tools. Each loads its operation when it is first called, so that the server is quick to start.
import * as z from "zod";
import type { Settled } from "../ops/consensus.ts";
import { failed } from "../system/errors.ts";
import { defineTool, flag, list, number, positive, type Tool, type ToolResult, text } from "./tool.ts";

const FILING = {
  options: list,
  body: text.optional(),
  attach: list,
  diff: text.optional(),
  about: list,
  with: list,
  quorum: number,
  share: flag,
};

export const TOOLS: Readonly<Record<string, Tool>> = {
  ljos_panel: defineTool({
    description:
      'Ask independent reviewers a question, or seat a filed decision. diff: a git revision. in="subagents" returns the agents to spawn.',
    effect: "starts",
    input: {
      question: text.optional(),
      decision: text.optional(),
      again: flag,
      ...FILING,
      in: z.enum(["headless", "panes", "subagents"]).optional(),
      runner: text.optional(),
      jobs: positive,
      timeout: positive,
      require: text.optional(),
      "dry-run": flag,
    },
    async run({ "dry-run": dryRun, jobs, ...input }, context) {
      const { describeSpawnList, panel } = await import("../ops/panel.ts");
      const result = await panel(context, { ...input, dryRun, jobs: jobs && Math.ceil(jobs) });
      if ("settled" in result) return verdictResult(result.settled);
      if ("preview" in result) return { data: result.preview };
      return { data: result.spawnList, text: describeSpawnList(result.spawnList) };
    },
  }),
  ljos_file: defineTool({
    description: "File a decision without seating anyone.",
    effect: "adds",
    input: { title: text, ...FILING },
    run: async (input, context) => ({ data: await (await import("../ops/file.ts")).file(context, input) }),
  }),
  ljos_personas: defineTool({
    description: "List the personas.",
    effect: "reads",
    input: {},
    run: async () => ({ data: { personas: await (await import("../ops/personas.ts")).personas() } }),
  }),
  ljos_brief: defineTool({
    description: "Read a persona's brief, before its vote.",
    effect: "reads",
    forPersonas: true,
    input: { name: text, decision: text.optional(), page: positive },
    async run(input, { caller }) {
      const data = await (await import("../ops/brief.ts")).brief(caller, input);
      return { data, text: data.text };
    },
  }),
  ljos_vote: defineTool({
    description: "Cast your one blind ballot. confidence: 0 to 1. as: your persona.",
    effect: "adds",
    forPersonas: true,
    input: {
      decision: text,
      choice: text.optional().nullable(),
      why: text.optional(),
      confidence: number,
      abstain: flag,
      withdraw: flag,
      as: text.optional(),
    },
    async run({ choice, ...rest }, { caller }) {
      // As in a headless answer, a null choice abstains.
      const input = { abstain: choice === null && !rest.withdraw, ...rest, choice: choice ?? undefined };
      const { describeReceipt, vote } = await import("../ops/vote.ts");
      const data = await vote(caller, input);
      return { data, text: describeReceipt(data) };
    },
  }),
  ljos_consensus: defineTool({
    description: "The verdict and ballots. A vote after this is not counted.",
    effect: "adds",
    forPersonas: true,
    input: { decision: text, wait: flag, timeout: positive, require: text.optional() },
    run: async (input, context) => verdictResult(await (await import("../ops/consensus.ts")).consensus(context, input)),
  }),
  ljos_ask: defineTool({
    description: "Hand a task to a persona's terminal pane. wait: for its reply.",
    effect: "starts",
    input: { name: text, text, decision: text.optional(), runner: text.optional(), wait: flag, timeout: positive },
    async run({ decision, ...input }, context) {
      const data = await (await import("../ops/ask.ts")).ask(context, { ...input, on: decision });
      if (data.status === "no") throw failed(data.detail);
      return { data, text: data.reply ?? data.detail };
    },
  }),
  ljos_reply: defineTool({
    description: "Answer a task.",
    effect: "adds",
    forPersonas: true,
    input: { task: text, text },
    async run(input, { caller }) {
      const { describeReply, reply } = await import("../ops/reply.ts");
      const data = reply(caller, input);
      return { data, text: describeReply(data) };
    },
  }),
  ljos_learn: defineTool({
    description:
      "Close a decision. outcome: what was right as filed, so hold if it needed a fix first. void: no score.",
    effect: "adds",
    input: { decision: text, outcome: text.optional(), void: flag },
    async run(input, { caller }) {
      const { describeLearned, learn } = await import("../ops/learn.ts");
      const data = learn(caller, input);
      return { data, text: describeLearned(data) };
    },
  }),
  ljos_remember: defineTool({
    description: "Keep a lesson for a persona's next briefs, or list them, or drop one by number.",
    effect: "adds",
    forPersonas: true,
    input: { text: text.optional(), as: text.optional(), list: flag, drop: positive },
    async run(input, { caller }) {
      const { describeLessons, remember } = await import("../ops/remember.ts");
      const data = await remember(caller, input);
      return { data, text: describeLessons(data) };
    },
  }),
};

async function verdictResult({ verdict, gate }: Settled): Promise<ToolResult> {
  const summary = (await import("../decisions/wording.ts")).headline(verdict);
  const data = { ...verdict, summary, unmet: gate.why };
  return { data, text: `${summary}${gate.why ? ` require is not met: ${gate.why}.` : ""}\n${JSON.stringify(verdict)}` };
}
