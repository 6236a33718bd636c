// Hands a task to a persona: finds its pane or opens one, in the first tool that will.
import type { Persona } from "../../decisions/personas.ts";
import { SETUPS } from "../../harnesses/setups.ts";
import { failed } from "../../system/errors.ts";
import { closePane, livePane, runnerState } from "./pane.ts";
import { type PaneRecord, readRecord, saveRecord, withPaneLock } from "./record.ts";
import { readScreen } from "./screen.ts";
import { seatFor } from "./seat.ts";
import { RunnerFailure, type Seat, startPane } from "./start.ts";
import { type Draft, fileTask, setMark, stateOf, type Task } from "./tasks.ts";
import { Held, ignoreRefusal, type PaneTool, Refusal, type View } from "./tool.ts";
import { allTools, installHint, toolsToTry } from "./tools.ts";
import { DIALOG_OPEN, typeTask } from "./typing.ts";

export interface Delivery {
  task: Task;
  refusals: { tool: string; reason: string }[];
  /** Where the task went. Absent when it reached no pane; `failure` then says why. */
  place?: Place;
  failure?: string;
}

export interface Place {
  tool: PaneTool;
  pane: PaneRecord;
  opened: boolean;
  /** Why the runner has not got the task yet. */
  held?: Held;
  /** The tool says that the pane is alive, and its script has not been seen to start. */
  unseen?: boolean;
}

/** `runner` is the harness that the user asked for. */
export async function handTask(who: Persona, draft: Draft, runner: string | undefined): Promise<Delivery> {
  const persona = who.name;
  const seat = (): Promise<Seat> => seatFor(who, runner, draft.folders);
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
    return {
      task,
      refusals,
      failure: tools.length > 0 ? "no tool took it" : `there is no pane tool. ${installHint()}`,
    };
  });
}

/** Tries a task that was held again, in the same pane. Gives why it is still held, if it is. */
export function handAgain({ tool, pane }: Place, task: Task): Promise<Held | undefined> {
  return withPaneLock(pane.persona, async () => {
    const view = stateOf(task) === "pending" ? await livePane(tool, pane) : undefined;
    return view && (await deliver(tool, pane, view, task)).held;
  });
}

async function reuse(tool: PaneTool, pane: PaneRecord, view: View, task: Task, folders: string[]): Promise<Place> {
  const unknown = folders.filter((folder) => !pane.folders.some((known) => `${folder}/`.startsWith(`${known}/`)));
  const admit = SETUPS.find(({ name }) => name === pane.runner)?.runner.pane?.admit;
  if (!admit || unknown.length === 0) return deliver(tool, pane, view, task);
  await admit(pane.home, unknown);
  const wider = { ...pane, folders: [...pane.folders, ...unknown] };
  saveRecord(wider);
  return deliver(tool, wider, await lookAgain(tool, wider), task);
}

async function lookAgain(tool: PaneTool, pane: PaneRecord): Promise<View> {
  const view = await livePane(tool, pane);
  if (!view) throw new Refusal("the pane had gone before ljos could type");
  return view;
}

async function openFor(tool: PaneTool, all: readonly PaneTool[], seat: Seat, task: Task): Promise<Place> {
  await tool.detect();
  const pane = await startPane(tool, await vacate(tool, all, readRecord(seat.persona)), seat, task);
  try {
    const view = stateOf(task) === "answered" ? {} : await lookAgain(tool, pane);
    const unseen = (await runnerState(pane)) === "unstarted";
    return { ...(await deliver(tool, pane, view, task)), opened: true, unseen };
  } catch (error) {
    await closePane(tool, pane, true);
    throw error;
  }
}

/** A persona has one pane. Its last is closed, unless this tool can start the runner in it again. */
async function vacate(tool: PaneTool, all: readonly PaneTool[], old: PaneRecord): Promise<PaneRecord> {
  if (!old.tool) return old;
  const reusable = old.tool === tool.name && tool.respawn && (await tool.look(old).catch(ignoreRefusal));
  if (reusable) return old;
  await closePane(
    all.find(({ name }) => name === old.tool),
    old,
  );
  return { ...old, tool: undefined };
}

async function deliver(tool: PaneTool, pane: PaneRecord, view: View, task: Task): Promise<Place> {
  const place = { tool, pane, opened: false };
  try {
    if (pane.first !== task.id) await typeTask(tool, pane, view, task);
    else if (stateOf(task) === "pending" && readScreen(view.screen) === "dialog") throw new Held(DIALOG_OPEN);
  } catch (error) {
    if (!(error instanceof Held)) throw error;
    if (pane.first !== task.id) setMark(task, "queued", pane.run);
    return { ...place, held: error };
  }
  setMark(task, "handed", pane.run);
  return place;
}
