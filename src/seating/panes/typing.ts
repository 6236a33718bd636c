// Types a task's line into a live pane, unless a key could answer a dialog there.
import { SETUPS } from "../../harnesses/setups.ts";
import { exitOf, livePane, waitUntil } from "./pane.ts";
import type { PaneRecord } from "./record.ts";
import { echoes, readScreen } from "./screen.ts";
import { lineFor, markOf, type Task, tasksOf } from "./tasks.ts";
import { Held, type PaneTool, Refusal, type View } from "./tool.ts";

/** Terminal programs take an Enter that follows text at once as part of a paste. */
export const ENTER_PAUSE_MS = 300;
const ECHO_MS = 5000;

export const DIALOG_OPEN = "a dialog is open in its pane";

export async function typeTask(tool: PaneTool, pane: PaneRecord, view: View, task: Task): Promise<void> {
  const { screen } = view;
  const builtIn = SETUPS.some(({ name }) => name === pane.runner);
  if (readScreen(screen) === "dialog") throw new Held(DIALOG_OPEN);
  const busy = screen === undefined && unfinishedTask(pane, builtIn);
  if (busy) throw new Held(`${busy.id} is not answered yet, and ${tool.name} cannot show whether a dialog is open`);

  const safeScreen = async (): Promise<string> => {
    const now = await livePane(tool, pane);
    if (!now) throw new Refusal(`the runner ${exitOf(pane) ? `exited ${exitOf(pane)}` : "ended"} as ljos was typing`);
    if (readScreen(now.screen) === "dialog") throw new Held(DIALOG_OPEN);
    return now.screen ?? "";
  };
  await tool.send(pane, lineFor(task), async () => {
    // The built-in harnesses all show what is typed. One that does not has a dialog open that ljos does not know.
    const shown = async (): Promise<boolean> => echoes(screen ?? "", await safeScreen(), task.id);
    if (builtIn && screen !== undefined && !(await waitUntil(shown, ECHO_MS, 20))) {
      throw new Held("its pane did not show the typed text, so a dialog may be open", false);
    }
    await Bun.sleep(ENTER_PAUSE_MS);
    await safeScreen();
  });
}

/** Where the screen cannot be read, a dialog is ruled out only by the runner having finished all that it was given. */
function unfinishedTask(pane: PaneRecord, builtIn: boolean): Task | undefined {
  return tasksOf(pane.persona, ["pending", "handed", "received"]).find(
    (task) => (task.id === pane.first || markOf(task, "handed") === pane.run) && (builtIn || task.state === "received"),
  );
}
