// Gets a task into a live pane, unless a key could answer a dialog there.
import { DIALECTS } from "../../harnesses/dialects.ts";
import { exitOf, livePane, waitUntil } from "./pane.ts";
import type { PaneRecord } from "./record.ts";
import { echoes, readScreen } from "./screen.ts";
import { dequeue, lineFor, markOf, setMark, stateOf, type Task, tasksOf } from "./tasks.ts";
import { Held, type PaneTool, Refusal, type View } from "./tool.ts";

/** Terminal programs take an Enter that follows text at once as part of a paste. */
export const ENTER_PAUSE_MS = 300;
/** The last look at the screen starts this long before the pause ends, which is about what it takes. */
const LOOK_MS = 8;
const ECHO_MS = 5000;

export const DIALOG_OPEN = "a dialog is open in its pane";

/** Where a task went. */
export interface Place {
  tool: PaneTool;
  pane: PaneRecord;
  opened?: boolean;
  /** Why the runner has not got the task yet. */
  held?: Held;
  /** The tool says that the pane is alive, and its script has not been seen to start. */
  unseen?: boolean;
}

export async function deliver(tool: PaneTool, pane: PaneRecord, view: View, task: Task): Promise<Place> {
  // From here on, the persona's own reply cannot pick the task up as well.
  dequeue(task);
  if (stateOf(task) !== "pending") return { tool, pane };
  const typed = pane.first !== task.id;
  try {
    if (readScreen(view.screen) === "dialog") throw new Held(DIALOG_OPEN);
    if (typed) await typeTask(tool, pane, view, task);
  } catch (error) {
    if (!(error instanceof Held)) throw error;
    if (typed) setMark(task, "queued", pane.run);
    return { tool, pane, held: error };
  }
  setMark(task, "handed", pane.run);
  return { tool, pane };
}

/** The pane as it is now. That its runner has gone is a refusal. */
export async function lookAgain(tool: PaneTool, pane: PaneRecord): Promise<View> {
  const view = await livePane(tool, pane);
  if (view) return view;
  const status = exitOf(pane);
  throw new Refusal(`${status ? `the runner exited ${status}` : "the pane closed"} before the task was in`);
}

async function typeTask(tool: PaneTool, pane: PaneRecord, { screen }: View, task: Task): Promise<void> {
  const builtIn = DIALECTS.some(({ name }) => name === pane.runner);
  const busy = screen === undefined && unfinishedTask(pane, builtIn);
  if (busy) throw new Held(`${busy.id} is not answered yet, and ${tool.name} cannot show whether a dialog is open`);

  const safeScreen = async (): Promise<string> => {
    const now = (await lookAgain(tool, pane)).screen ?? "";
    if (readScreen(now) === "dialog") throw new Held(DIALOG_OPEN);
    return now;
  };
  await tool.send(pane, lineFor(task), async () => {
    // The built-in harnesses all show what is typed. One that does not has a dialog open that ljos does not know.
    const shown = async (): Promise<boolean> => echoes(screen ?? "", await safeScreen(), task.id);
    if (builtIn && screen !== undefined && !(await waitUntil(shown, ECHO_MS, 20))) {
      throw new Held("its pane did not show the typed text, so a dialog may be open", false);
    }
    await Promise.all([Bun.sleep(ENTER_PAUSE_MS), Bun.sleep(ENTER_PAUSE_MS - LOOK_MS).then(safeScreen)]);
  });
}

/** Where the screen cannot be read, a dialog is ruled out only by the runner having finished all that it was given. */
function unfinishedTask(pane: PaneRecord, builtIn: boolean): Task | undefined {
  return tasksOf(pane.persona, ["pending", "handed", "received"]).find(
    (task) => (task.id === pane.first || markOf(task, "handed") === pane.run) && (builtIn || task.state === "received"),
  );
}
