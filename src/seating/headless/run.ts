// One persona's headless run, from its brief to an answer or the reason that there is none.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { optionsFor } from "../../decisions/brief.ts";
import type { Answer, RunFacts } from "../../decisions/cast.ts";
import type { Persona } from "../../decisions/personas.ts";
import type { HeadlessReply, HeadlessRunner } from "../../harnesses/runner.ts";
import type { Decision } from "../../store/decisions.ts";
import { messageOf } from "../../system/errors.ts";
import { stateDir } from "../../system/paths.ts";
import { describeRun, type Environment, type RunResult, runProgram } from "../../system/spawn.ts";
import { tail } from "../../system/text.ts";
import { answerSchema, readAnswer } from "./answer.ts";

const CHECK_REASON_LENGTH = 2000;

export interface RunSetting {
  decision: Decision;
  cwd: string;
  env: Environment;
  timeoutS: number;
  signal?: AbortSignal;
}

export type RunOutcome =
  | { answer: Answer; facts: RunFacts; model?: string }
  /** `summary` holds nothing that the run said, so it may be shown as progress. */
  | { summary: string; reason: string; run: RunResult };

/** Exit 0 votes for the first option and a failure for the second. A command that could not run has judged nothing. */
export async function runCheck(command: string, { decision, timeoutS, ...options }: RunSetting): Promise<RunOutcome> {
  const run = await runProgram(["/bin/sh", "-c", `exec 2>&1\n${command}`], { ...options, timeoutMs: timeoutS * 1000 });
  // A shell reports a signal that ended its command as 128 plus its number.
  if (run.code === null || run.code === 126 || run.code === 127 || (run.code > 128 && run.code < 160))
    return failure(run);
  const why = tail(run.stdout + run.stderr, CHECK_REASON_LENGTH) || `\`${tail(command, 200)}\` ${run.summary}.`;
  return { answer: { choice: decision.options[run.code === 0 ? 0 : 1] ?? null, why }, facts: { check: true } };
}

/** Runs a harness on a brief. An output that holds no ballot gets one more try, within the same time. */
export async function runPersona(
  persona: Persona,
  runner: HeadlessRunner,
  brief: string,
  setting: RunSetting,
): Promise<RunOutcome> {
  const deadline = Date.now() + setting.timeoutS * 1000;
  const replies: HeadlessReply[] = [];
  for (let prompt = brief; ; ) {
    const run = await launch(persona, runner, prompt, setting, Math.max(1, deadline - Date.now()));
    if (run.ended === "timed-out") return failure({ ...run, summary: `timed out after ${setting.timeoutS} s` }, "");
    const reply = runner.read(run.stdout);
    replies.push(reply);
    if (run.code !== 0 || reply.error) return failure(run, reply.error);
    try {
      const facts = { tokens: spent(replies, "tokens"), cost: spent(replies, "cost") };
      return { answer: readAnswer(setting.decision, reply.text), facts, model: reply.model };
    } catch (error) {
      const summary = "gave no ballot in two tries";
      if (replies.length > 1) return { summary, reason: `${summary}. ${messageOf(error)}`, run };
      prompt = `${brief}\nAn earlier try was not counted. ${messageOf(error)} End with the object, and nothing else.\n`;
    }
  }
}

async function launch(
  { name, model }: Persona,
  runner: HeadlessRunner,
  prompt: string,
  { decision, cwd, env, signal }: RunSetting,
  timeoutMs: number,
): Promise<RunResult> {
  // Not the shared temporary folder: Gemini CLI loads the first .env that it finds above the folder where it starts.
  mkdirSync(`${stateDir()}/runs`, { recursive: true });
  const scratch = mkdtempSync(`${stateDir()}/runs/ljos-run-`);
  try {
    const [promptFile, schemaFile] = [`${scratch}/brief.md`, `${scratch}/answer.schema.json`];
    writeFileSync(promptFile, prompt);
    writeFileSync(schemaFile, JSON.stringify(answerSchema(optionsFor(decision, name))));
    const start = runner.launch({ persona: name, model, prompt, promptFile, schemaFile, scratch, cwd });
    const folder = start.cwd ?? cwd;
    const options = { cwd: folder, env: { ...env, PWD: folder, ...start.env }, stdin: start.stdin, timeoutMs, signal };
    const run = await runProgram(start.argv, { ...options, stopFlood: true });
    if (run.ended !== "not-started" || !run.summary.includes("E2BIG")) return run;
    return { ...run, summary: "the brief is too long for an argument; use {prompt_file} in place of {prompt}" };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function failure(run: RunResult, said?: string): RunOutcome {
  const summary = run.code === 0 ? "failed" : run.summary;
  return { summary, reason: describeRun({ ...run, summary }, run.code === null ? "" : said), run };
}

function spent(replies: readonly HeadlessReply[], key: "tokens" | "cost"): number | null {
  const known = replies.flatMap((reply) => reply[key] ?? []);
  return known.length > 0 ? known.reduce((sum, amount) => sum + amount) : null;
}
