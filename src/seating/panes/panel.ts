// Hands every persona its brief at once, and waits for the ballots.
import { statusOf } from "../../decisions/lookup.ts";
import type { Persona } from "../../decisions/personas.ts";
import { hasCast, standingBallots } from "../../decisions/standing.ts";
import type { Decision } from "../../store/decisions.ts";
import { insertAbsence } from "../../store/seats.ts";
import { listed } from "../../system/text.ts";
import type { HeadlessOptions } from "../headless/panel.ts";
import { describeDelivery, followTask } from "./follow.ts";
import { handTask } from "./hand.ts";
import { briefDraft } from "./task-text.ts";

interface PanesOptions extends HeadlessOptions {
  runner?: string;
}

/** A persona that gives no ballot leaves its reason in the store. Its pane stays open, and it may yet cast. */
export async function seatInPanes(
  decision: Decision,
  personas: readonly Persona[],
  options: PanesOptions,
): Promise<void> {
  const waiting = new Set(personas.map(({ name }) => name));
  const showStatus = (): void =>
    options.status?.(
      `${personas.length - waiting.size} of ${personas.length} done, waiting for ${listed([...waiting])}`,
    );
  showStatus();
  const seats = await Promise.allSettled(
    personas.map(async (persona) => {
      const progress = await takeSeat(decision, persona, options);
      waiting.delete(persona.name);
      if (options.signal?.aborted) return;
      options.note(`${persona.name}: ${progress}`);
      if (waiting.size > 0) showStatus();
    }),
  );
  for (const seat of seats) if (seat.status === "rejected") throw seat.reason;
}

/** Says how it went, without the ballot. */
async function takeSeat(decision: Decision, persona: Persona, options: PanesOptions): Promise<string> {
  const { name } = persona;
  const { note, signal, timeoutS: seconds } = options;
  const started = performance.now();
  const delivery = await handTask(persona, await briefDraft(persona, decision), options.runner);
  const { task, place } = delivery;
  if (place) note(`${name}: ${describeDelivery(delivery)}`);
  const cast = (): boolean => hasCast(standingBallots(decision.id), name);
  const isDone = (): boolean => cast() || statusOf(decision) !== "open";
  const reason = place ? await followTask(task, place, { seconds, note, signal, isDone }) : describeDelivery(delivery);
  if (cast()) return `cast after ${((performance.now() - started) / 1000).toFixed(1)} s`;
  if (reason && !signal?.aborted) insertAbsence(decision.id, name, reason);
  return reason ?? `${decision.id} is ${statusOf(decision)}`;
}
