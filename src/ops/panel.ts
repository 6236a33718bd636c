import { headlessBrief } from "../decisions/brief.ts";
import { staleDiffWarning } from "../decisions/diff.ts";
import { saveDraft } from "../decisions/draft.ts";
import { findOption } from "../decisions/lookup.ts";
import { standingBallots } from "../decisions/standing.ts";
import { forbidPersona, requireCertain } from "../identity/caller.ts";
import { agentTypeOf } from "../identity/voice.ts";
import { seatHeadless, seatInBackground } from "../seating/headless/panel.ts";
import { type Seat, type Unseated, WAYS, type Way } from "../seating/plan.ts";
import { writing } from "../store/database.ts";
import type { Decision } from "../store/decisions.ts";
import { addToRoster, clearAbsences, insertAbsence } from "../store/seats.ts";
import { badInput, failed } from "../system/errors.ts";
import { fold, listed } from "../system/text.ts";
import { type Settled, settleFor } from "./consensus.ts";
import { type Context, DEFAULT_TIMEOUT_S } from "./context.ts";
import { type Convened, type ConveneInput, convene } from "./convene.ts";
import { noteUntracked } from "./file.ts";

export interface PanelInput extends ConveneInput {
  in?: string;
  jobs?: number;
  timeout?: number;
  require?: string;
  dryRun?: boolean;
}

/** What the main agent is to start. `headless` names those that ljos runs itself, in the background. */
export interface SpawnList {
  id: string;
  spawn: { agent: string; prompt: string }[];
  headless: string[];
}

export interface Preview {
  title: string;
  options: string[];
  seats: { persona: string; in: Way; runner: string | null; model: string | null; briefBytes: number | null }[];
  unseated: Unseated[];
}

export type PanelResult = { settled: Settled } | { spawnList: SpawnList } | { preview: Preview };

export async function panel(context: Context, input: PanelInput): Promise<PanelResult> {
  const { caller, note } = context;
  forbidPersona(caller, "convene a panel");
  const way = wayOf(input);
  if (way !== "subagents" && !input.dryRun) requireCertain(caller);
  const convened = await convene(input, way, caller.harness);
  const { draft, seats, unseated } = convened;
  const required = input.require === undefined ? undefined : findOption(convened.decision, input.require);
  if (draft) noteUntracked(context, draft);
  if (input.dryRun) return { preview: await preview(convened) };
  if (seats.length === 0 && (draft || standingBallots(convened.decision.id).length === 0)) {
    throw badInput(["Nobody can be seated.", ...whyUnseated(unseated)].join(" "));
  }

  const stale = !draft && (await staleDiffWarning(convened.decision));
  const decision = record(convened);
  for (const line of [stale, ...whyUnseated(unseated), seats.length > 0 && seating(decision, seats)])
    if (line) note(line);
  const headless = seats.filter((seat) => seat.way === "headless");
  if (way === "subagents") {
    const flags = (["runner", "jobs", "timeout"] as const).flatMap((name) =>
      input[name] ? [`--${name}=${input[name]}`] : [],
    );
    if (headless.length > 0) seatInBackground(decision, headless, flags);
    return { spawnList: spawnList(decision, seats) };
  }
  const { signal, status } = context;
  const options = { jobs: input.jobs, timeoutS: input.timeout ?? DEFAULT_TIMEOUT_S, note, status, signal };
  const inPanes = seats.flatMap((seat) => (seat.way === "panes" ? seat.persona : []));
  const seatings = await Promise.allSettled([
    seatHeadless(decision, headless, options),
    inPanes.length > 0 &&
      (await import("../seating/panes/panel.ts")).seatInPanes(decision, inPanes, { ...options, runner: input.runner }),
  ]);
  for (const ended of seatings) if (ended.status === "rejected") throw ended.reason;
  if (signal?.aborted)
    throw failed(`Stopped. The ballots cast so far stay; \`ljos panel ${decision.id}\` seats the rest.`);
  return { settled: settleFor(caller, decision, required) };
}

export function describeSpawnList({ id, spawn, headless }: SpawnList): string {
  const spawning = spawn.map(({ agent, prompt }) => `${agent}\n  ${prompt}`);
  return [
    `Filed as ${id}.`,
    ...(spawn.length > 0
      ? ["Spawn these subagents all at once, each with its prompt and nothing more:", ...spawning]
      : []),
    ...(headless.length > 0 ? [`ljos is running ${listed(headless)} itself.`] : []),
    `Then run: ljos consensus ${id} --wait`,
  ].join("\n");
}

function wayOf(input: PanelInput): Way {
  const way = WAYS.find((known) => known === fold(input.in ?? "headless"));
  if (!way) throw badInput(`--in takes ${listed(WAYS, "or")}, not "${input.in}".`);
  if (way !== "headless" && input.personas !== undefined)
    throw badInput("--personas is headless only. Leave out --in.");
  if (way === "subagents" && input.require !== undefined) {
    throw badInput("--in subagents returns before the verdict. Give --require to `ljos consensus ID --wait`.");
  }
  return way;
}

function record({ decision: convened, draft, seats, unseated, roster }: Convened): Decision {
  return writing(() => {
    const decision = draft ? saveDraft(draft, []) : convened;
    addToRoster(decision.id, roster);
    clearAbsences(
      decision.id,
      seats.map(({ persona }) => persona.name),
    );
    for (const { voter, reason } of unseated) {
      if (roster.includes(voter)) insertAbsence(decision.id, voter, `not seated: ${reason}`);
    }
    return decision;
  });
}

function whyUnseated(unseated: readonly Unseated[]): string[] {
  return [...Map.groupBy(unseated, ({ reason }) => reason)].map(
    ([reason, group]) => `Not seating ${listed(group.map(({ voter }) => voter))}: ${reason}.`,
  );
}

function seating({ id }: Decision, seats: readonly Seat[]): string {
  const names = seats.map(({ persona, harness }) => (harness ? `${persona.name} (${harness.name})` : persona.name));
  return `${id}: seating ${listed(names)}.`;
}

function spawnList({ id }: Decision, seats: readonly Seat[]): SpawnList {
  const named = (way: Way): string[] => seats.filter((seat) => seat.way === way).map(({ persona }) => persona.name);
  const spawn = named("subagents").map((name) => ({
    agent: agentTypeOf(name),
    prompt: `Cast your ballot on decision ${id}. Start with your brief: ljos brief ${name} ${id} (MCP: ljos_brief).`,
  }));
  return { id, spawn, headless: named("headless") };
}

async function preview({ decision, draft, seats, unseated }: Convened): Promise<Preview> {
  const rows = seats.map(async ({ persona, way, harness }) => ({
    persona: persona.name,
    in: way,
    runner: persona.check ? "check" : (harness?.name ?? null),
    model: persona.model ?? null,
    briefBytes: persona.check ? null : Buffer.byteLength(await headlessBrief(persona, decision, draft?.parts)),
  }));
  return { title: decision.title, options: decision.options, seats: await Promise.all(rows), unseated };
}
