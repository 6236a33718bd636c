// Gives a persona a new pane in one tool, with its task in it.
import { deliver, lookAgain, type Place } from "./deliver.ts";
import { closePane, runnerState } from "./pane.ts";
import { type PaneRecord, readRecord } from "./record.ts";
import { type Seat, startPane } from "./start.ts";
import { stateOf, type Task } from "./tasks.ts";
import { ignoreRefusal, type PaneTool } from "./tool.ts";

/** `all` are the tools that its last pane may be in. Where this fails, no new pane is left. */
export async function openFor(tool: PaneTool, all: readonly PaneTool[], seat: Seat, task: Task): Promise<Place> {
  await tool.detect();
  const pane = await startPane(tool, await vacate(tool, all, readRecord(seat.persona)), seat, task);
  try {
    const view = stateOf(task) === "pending" ? await lookAgain(tool, pane) : {};
    const unseen = (await runnerState(pane)) === "unstarted";
    return { ...(await deliver(tool, pane, view, task)), opened: true, unseen };
  } catch (error) {
    await closePane(tool, pane, true);
    throw error;
  }
}

/** A persona has one pane. Its last is closed, unless this tool can start the runner in it again. */
async function vacate(tool: PaneTool, all: readonly PaneTool[], old: PaneRecord): Promise<PaneRecord> {
  const last = all.find(({ name }) => name === old.tool);
  if (!old.tool || (last === tool && tool.respawn && (await tool.look(old).catch(ignoreRefusal)))) return old;
  await closePane(last, old);
  return { ...old, tool: undefined };
}
