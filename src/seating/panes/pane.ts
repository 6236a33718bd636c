// Whether a persona's runner lives, and how its pane is closed.
import { readText } from "../../system/files.ts";
import { isRunning, type ProcessInfo, readImage, readProcess } from "../../system/processes.ts";
import { type PaneRecord, saveRecord } from "./record.ts";
import { discardEnvironment, runFile } from "./script.ts";
import { ignoreRefusal, type Pane, type PaneTool, type View } from "./tool.ts";

const END_WAIT_MS = 1000;

/** The runner's exit status, once its script has seen it end. */
export const exitOf = (pane: Pane): string | undefined => readText(runFile(pane, "exit"))?.trim() || undefined;

export async function runnerState(pane: Pane): Promise<"unstarted" | "running" | "ended"> {
  if (exitOf(pane)) return "ended";
  const processes = await processesOf(pane);
  if (!processes) return "unstarted";
  return processes.length === 2 ? "running" : "ended";
}

/** The pane, if it is still this persona's and its runner is alive. */
export async function livePane(tool: PaneTool, pane: Pane): Promise<View | undefined> {
  const state = await runnerState(pane);
  return state === "running" || (state === "unstarted" && tool.vouchesForRunner) ? tool.look(pane) : undefined;
}

/** Closes the pane and ends its runner, even where the tool cannot. The conversation is kept. */
export async function closePane(tool: PaneTool | undefined, record: PaneRecord, justOpened = false): Promise<void> {
  discardEnvironment(record);
  const processes = (await processesOf(record)) ?? [];
  await tool?.close(record, justOpened || processes.length > 0).catch(ignoreRefusal);
  for (const signal of ["SIGHUP", "SIGTERM", "SIGKILL"] as const) await end(processes, signal);
  saveRecord({ ...record, tool: undefined });
}

/** Polls until the condition holds. False when the time ran out first. */
export async function waitUntil(condition: () => Promise<boolean>, limitMs: number, everyMs = 10): Promise<boolean> {
  for (const deadline = Date.now() + limitMs; !(await condition()); await Bun.sleep(everyMs)) {
    if (Date.now() >= deadline) return false;
  }
  return true;
}

/** The script and its runner, as far as they live; nothing when the script has not started. */
async function processesOf(pane: Pane): Promise<ProcessInfo[] | undefined> {
  const [, script, runner] = /^(\d+) (\d+)\n/.exec(readText(runFile(pane, "pids")) ?? "") ?? [];
  if (!script) return undefined;
  // A pid can be reused, so it counts only while it runs this very script.
  const [argv, ...processes] = await Promise.all([
    readImage(Number(script), "argv"),
    readProcess(Number(script)),
    exitOf(pane) ? undefined : readProcess(Number(runner)),
  ]);
  return argv.includes(pane.script) ? processes.filter((one) => one !== undefined) : [];
}

async function end(processes: readonly ProcessInfo[], signal: NodeJS.Signals): Promise<void> {
  const living = async (): Promise<ProcessInfo[]> => {
    const running = await Promise.all(processes.map(({ id }) => isRunning(id)));
    return processes.filter((_, index) => running[index]);
  };
  for (const { pid } of await living()) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has just ended.
    }
  }
  await waitUntil(async () => (await living()).length === 0, END_WAIT_MS);
}
