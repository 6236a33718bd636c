// Hands a task to a persona: finds its pane or opens one, in the first tool that will.
import type { Persona } from "../../decisions/personas.ts";
import { failed } from "../../system/errors.ts";
import { deliver, lookAgain, type Place } from "./deliver.ts";
import { livePane } from "./pane.ts";
import { type PaneRecord, readRecord, saveRecord, withPaneLock } from "./record.ts";
import type { Seat } from "./start.ts";
import { type Draft, fileTask, type Task } from "./tasks.ts";
import { type Held, type PaneTool, Refusal, RunnerFailure, type View } from "./tool.ts";
import { allTools, installHint, toolsToTry } from "./tools.ts";

export interface Delivery {
  task: Task;
  refusals: { tool: string; reason: string }[];
  /** Where the task went. Absent when it reached no pane; `failure` then says why. */
  place?: Place;
  failure?: string;
}

/** `runner` is the harness that the user asked for. */
export async function handTask(who: Persona, draft: Draft, runner: string | undefined): Promise<Delivery> {
  const persona = who.name;
  // A pane that is open needs none of the code that starts a harness.
  const seat = async (): Promise<Seat> => (await import("./seat.ts")).seatFor(who, runner, draft.folders);
  const all = await allTools();
  const tools = toolsToTry(all);
  return withPaneLock(persona, async () => {
    const old = readRecord(persona);
    if (/\p{Cc}/u.test(old.home)) throw failed(`The path ${old.home} cannot be typed. Set XDG_STATE_HOME to another.`);
    const refusals: Delivery["refusals"] = [];
    const trying = <T>(tool: PaneTool, work: Promise<T>): Promise<T | undefined> =>
      work.catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
        refusals.push({ tool: tool.name, reason: error.message });
        return undefined;
      });

    const current = tools.find(({ name }) => name === old.tool);
    const view = current && (await trying(current, livePane(current, old)));
    // Without a runner there is nobody to keep a task for.
    let seated = view ? undefined : await seat();
    const task = fileTask(persona, draft);
    const found = current && view && (await trying(current, reuse(current, old, view, task, draft.folders)));
    if (found) return { task, refusals, place: found };

    const { openFor } = await import("./open.ts");
    for (const tool of tools.filter(({ name }) => !refusals.some((refusal) => refusal.tool === name))) {
      seated ??= await seat();
      try {
        const place = await trying(tool, openFor(tool, all, seated, task));
        if (place) return { task, refusals, place };
      } catch (error) {
        if (error instanceof RunnerFailure) return { task, refusals, failure: error.message };
        throw error;
      }
    }
    const failure = tools.length > 0 ? "no tool took it" : `there is no pane tool. ${installHint()}`;
    return { task, refusals, failure };
  });
}

/** Tries a task that was held again, in the same pane. Gives why it is still held, if it is. */
export function handAgain({ tool, pane }: Place, task: Task): Promise<Held | undefined> {
  return withPaneLock(pane.persona, async () => {
    const view = await livePane(tool, pane);
    return view && (await deliver(tool, pane, view, task)).held;
  });
}

async function reuse(tool: PaneTool, pane: PaneRecord, view: View, task: Task, folders: string[]): Promise<Place> {
  const unknown = folders.filter((folder) => !pane.folders.some((known) => `${folder}/`.startsWith(`${known}/`)));
  const setups = unknown.length > 0 ? (await import("../../harnesses/setups.ts")).SETUPS : [];
  const admit = setups.find(({ name }) => name === pane.runner)?.runner.pane?.admit;
  if (!admit) return deliver(tool, pane, view, task);
  await admit(pane.home, unknown);
  const wider = { ...pane, folders: [...pane.folders, ...unknown] };
  saveRecord(wider);
  return deliver(tool, wider, await lookAgain(tool, wider), task);
}
