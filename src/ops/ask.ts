import { lookAt } from "../decisions/blindness.ts";
import { findDecision } from "../decisions/lookup.ts";
import { requirePersona } from "../decisions/personas.ts";
import { type Caller, forbidPersona, requireCertain } from "../identity/caller.ts";
import { attachHint, describeDelivery, followTask } from "../seating/panes/follow.ts";
import { type Delivery, handTask } from "../seating/panes/hand.ts";
import { questionDraft } from "../seating/panes/task-text.ts";
import { markOf, stateOf, type Task, type TaskState } from "../seating/panes/tasks.ts";
import { badInput } from "../system/errors.ts";
import { LIMITS, within } from "../system/limits.ts";
import type { StatusRow } from "../system/status.ts";
import { type Context, DEFAULT_TIMEOUT_S } from "./context.ts";

export interface AskInput {
  name: string;
  text: string;
  on?: string;
  runner?: string;
  wait?: boolean;
  /** In seconds. Giving it implies `wait`. */
  timeout?: number;
}

export interface Asked extends Pick<StatusRow, "status" | "detail"> {
  task: string;
  persona: string;
  tool: string | null;
  state: TaskState;
  refusals: Delivery["refusals"];
  reply: string | null;
}

export async function ask({ caller, note, signal }: Context, input: AskInput): Promise<Asked> {
  forbidPersona(caller, "ask a persona");
  requireCertain(caller);
  const persona = await requirePersona(input.name);
  const { name } = persona;
  if (persona.check) throw badInput(`${name} is a check: it runs a command, and has no pane to ask.`);
  if (!input.text.trim()) throw badInput("The task is empty. Say what you want to ask.");
  const question = within(LIMITS.materialBytes, "The task", input.text).toWellFormed();
  const decision = input.on === undefined ? undefined : findDecision(input.on);
  const flagged = await harnessNamed(input.runner);

  const delivery = await handTask(persona, await questionDraft(persona, question, process.cwd(), decision), flagged);
  const { task, place, refusals } = delivery;
  const wanted = persona.runner ?? flagged;
  if (place && wanted && wanted !== place.pane.runner) {
    note(`${name}'s open pane runs ${place.pane.runner}. For ${wanted}, run \`ljos panes close ${name}\` first.`);
  }
  const outcome = (status: Asked["status"], detail: string, reply: string | null = null): Asked => ({
    ...{ task: task.id, persona: name, tool: place?.tool.name ?? null, state: stateOf(task) },
    ...{ refusals, reply, status, detail },
  });
  const detail = describeDelivery(delivery);
  if (!place) return outcome("no", detail);
  if (!input.wait && input.timeout === undefined) {
    // The task that a runner was started with goes on by itself once the dialog is answered.
    if (place.held && place.pane.first !== task.id) return outcome("no", `${detail}, then ask the same again`);
    return outcome(place.held || place.unseen ? "warn" : "ok", detail);
  }

  note(`${name}: ${detail}. Waiting for the reply.`);
  const seconds = input.timeout ?? DEFAULT_TIMEOUT_S;
  const silence = await followTask(task, place, { seconds, note, signal, isDone: () => stateOf(task) === "answered" });
  const answered = { ...delivery, place: { ...place, held: undefined } };
  if (!silence) return outcome("ok", describeDelivery(answered), replyTo(caller, task));
  const later = `\`ljos panes read ${task.id}\` shows a later reply`;
  return outcome("no", `no reply to ${task.id}: ${silence}; ${attachHint(name)}; ${later}`);
}

/** A task's reply, if it has one. One about a decision gives a ballot away, so reading it counts as a look. */
export function replyTo(caller: Caller, task: Task): string | null {
  const reply = markOf(task, "answered") || null;
  if (reply && task.decision) lookAt(caller, findDecision(task.decision));
  return reply;
}

async function harnessNamed(name: string | undefined): Promise<string | undefined> {
  return name === undefined ? undefined : (await (await import("../harnesses/catalog.ts")).findHarness(name)).name;
}
