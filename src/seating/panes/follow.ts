// Follows a task that has reached a pane, until it is answered.

import { DIALOG_OPEN, type Place } from "./deliver.ts";
import { type Delivery, handAgain } from "./hand.ts";
import { exitOf, livePane } from "./pane.ts";
import { readScreen } from "./screen.ts";
import { stateOf, type Task } from "./tasks.ts";
import { Refusal } from "./tool.ts";

const POLL_MS = 50;
const LOOK_MS = 500;

export interface Following {
  seconds: number;
  isDone(): boolean;
  note(message: string): void;
  signal?: AbortSignal;
}

export const attachHint = (persona: string): string => `attach with \`ljos panes attach ${persona}\``;

/** Waits for the answer, and hands over a task that was held as soon as that is safe. Gives why no answer came. */
export async function followTask(task: Task, place: Place, following: Following): Promise<string | undefined> {
  const { seconds, isDone, note, signal } = following;
  const { tool, pane } = place;
  const deadline = Date.now() + seconds * 1000;
  let held = place.held;
  let obstacle = held?.message;
  for (let looked = Date.now(); !isDone(); await Bun.sleep(POLL_MS)) {
    if (signal?.aborted) return "stopped waiting";
    if (Date.now() >= deadline) {
      return `timed out after ${seconds} s${obstacle ? `: ${obstacle}` : ` with the task ${stateOf(task)}`}`;
    }
    if (Date.now() - looked < LOOK_MS) continue;
    try {
      const view = await livePane(tool, pane);
      if (isDone()) break;
      if (!view) return exitOf(pane) ? `${pane.runner} exited ${exitOf(pane)}` : "its pane has closed";
      if (held?.passing || stateOf(task) !== "pending") held &&= await handAgain(place, task);
      const now = held?.message ?? (readScreen(view.screen) === "dialog" ? DIALOG_OPEN : undefined);
      if (now && now !== obstacle) note(`${task.persona}: ${now}; ${attachHint(task.persona)}.`);
      obstacle = now;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return `${tool.name} refused: ${error.message}`;
    }
    looked = Date.now();
  }
  return undefined;
}

/** What became of a task, in one line with every refusal. */
export function describeDelivery({ task, place, failure, refusals }: Delivery): string {
  const refused = refusals.map(({ tool, reason }) => `${tool} refused: ${reason}`);
  if (!place) return [`${task.id} is kept, pending: ${failure}`, ...refused].join("; ");
  const { tool, pane, opened, held, unseen } = place;
  const where = `${task.id} ${stateOf(task)} in ${opened ? "a new" : "its"} ${tool.name} pane (${pane.runner})`;
  const doubt = unseen ? ["the pane's script has not been seen to start"] : [];
  return [where, ...(held ? [held.message, attachHint(task.persona)] : []), ...doubt, ...refused].join("; ");
}
