// Opens a pane, and watches its runner start.
import { rmSync } from "node:fs";
import type { Harness } from "../../harnesses/catalog.ts";
import type { PaneRunner } from "../../harnesses/runner.ts";
import { randomId } from "../../store/database.ts";
import { oneLine, tail } from "../../system/text.ts";
import { closePane, exitOf, runnerState, waitUntil } from "./pane.ts";
import { type PaneRecord, saveRecord } from "./record.ts";
import { readScreen } from "./screen.ts";
import { runFile, writeScript } from "./script.ts";
import { lineFor, stateOf, type Task } from "./tasks.ts";
import { ignoreRefusal, type PaneTool, Refusal, RunnerFailure } from "./tool.ts";

/** A shell may be slow to read its own configuration before it runs the script. */
const SCRIPT_START_MS = { typed: 10_000, direct: 5000 };
const READY_MS = 30_000;
/** A screen that has stood still for this long is drawn. */
const STILL_MS = 300;
/** How long to wait for a sign that may never come: anything on the screen, or a built-in harness's input line. */
const PATIENCE_MS = { table: 2000, builtIn: 12_000, afterDrawing: 3000 };

/** Who is to sit in a pane. */
export interface Seat {
  persona: string;
  model?: string;
  harness: Harness;
  runner: PaneRunner;
  /** The folders outside its home that it will be asked to read. */
  folders: string[];
}

/** Starts the runner in a new pane, or in the old one where the tool can. `old` has no live runner. */
export async function startPane(tool: PaneTool, old: PaneRecord, seat: Seat, task: Task): Promise<PaneRecord> {
  const { persona, model, harness, runner, folders } = seat;
  const request = { persona, model, folders, home: old.home, resume: old.conversations.includes(harness.name) };
  const first = !tool.sendsFirstTask && runner.takesPrompt(request) ? task : undefined;
  const launch = runner.launch({ ...request, prompt: first && lineFor(first) });
  const [program = ""] = launch.argv;
  if (!Bun.which(program, { cwd: old.home })) {
    throw new RunnerFailure(`${harness.name} cannot start: ${program} was not found on the PATH`);
  }
  const pane = { ...old, tool: tool.name, runner: harness.name, run: randomId(), folders, first: first?.id };
  await writeScript(pane, launch, !tool.showsScreen);
  const respawn = old.tool === tool.name ? tool.respawn : undefined;
  try {
    if (respawn) await respawn(pane);
    else pane.ids = await tool.open({ ...pane, ids: {} });
  } catch (error) {
    // A command that failed or hung may have started the script all the same.
    await closePane(undefined, pane);
    throw error;
  }
  saveRecord(pane);
  try {
    if (!respawn) await tool.run?.(pane);
    await awaitScript(tool, pane);
    await awaitReady(tool, pane, seat, task, request.resume);
  } catch (error) {
    // If there was nothing to resume after all, the next start is a fresh one.
    const forget = error instanceof RunnerFailure && !harness.setup;
    const conversations = pane.conversations.filter((name) => !forget || name !== harness.name);
    await closePane(tool, { ...pane, conversations }, true);
    throw error;
  }
  pane.conversations = [...new Set([...pane.conversations, harness.name])];
  saveRecord(pane);
  rmSync(runFile(pane, "watched"), { force: true });
  return pane;
}

/** The launch line is never typed twice: a slow shell would pass the second one, and its Enter, to the runner. */
async function awaitScript(tool: PaneTool, pane: PaneRecord): Promise<void> {
  const limitMs = tool.vouchesForRunner ? SCRIPT_START_MS.direct : SCRIPT_START_MS.typed;
  if (await waitUntil(async () => (await runnerState(pane)) !== "unstarted", limitMs, 5)) return;
  if (tool.vouchesForRunner && (await tool.look(pane))) return;
  const hint = tool.run ? "; the pane's shell may drop what is typed while it starts" : "";
  throw new Refusal(`the runner never started in ${limitMs / 1000} s${hint}`);
}

async function awaitReady(tool: PaneTool, pane: PaneRecord, seat: Seat, task: Task, resume: boolean): Promise<void> {
  const { seconds, check } = tool.readiness ?? {};
  const hasSettled = settling(tool, pane, seat, resume);
  const limitMs = seconds === undefined ? READY_MS : seconds * 1000;
  const ready = await waitUntil(
    async () => {
      if (pane.first && stateOf(task) !== "pending") return true;
      if ((await runnerState(pane)) === "ended") throw await failureOf(tool, pane);
      return check ? check(pane) : seconds === undefined && hasSettled();
    },
    limitMs,
    100,
  );
  if (check && !ready) throw new Refusal(`the pane was not ready after ${limitMs / 1000} s`);
}

/** Gives a test, to be polled, of whether a runner has finished starting. */
function settling(tool: PaneTool, pane: PaneRecord, seat: Seat, resume: boolean): () => Promise<boolean> {
  const builtIn = seat.harness.setup !== undefined;
  const patience = builtIn && (tool.showsScreen || !pane.first) ? PATIENCE_MS.builtIn : PATIENCE_MS.table;
  let [shown, since] = ["", Date.now()];
  return async () => {
    const { screen = "" } = (tool.showsScreen && (await tool.look(pane).catch(ignoreRefusal))) || {};
    const reading = readScreen(screen);
    if (reading === "dialog") return true;
    // A runner that has its task is at work, and its screen never stands still. It is watched only for a failure.
    if (screen.trim() !== shown && !(pane.first && shown)) [shown, since] = [screen.trim(), Date.now()];
    const stillMs = Date.now() - since;
    if (!shown) return stillMs > patience;
    if (pane.first) return stillMs > PATIENCE_MS.afterDrawing;
    const listening = !builtIn || (seat.runner.isListening?.(screen, resume) ?? reading === "input");
    return stillMs > (listening ? STILL_MS : patience);
  };
}

async function failureOf(tool: PaneTool, pane: PaneRecord): Promise<RunnerFailure> {
  let said = "";
  // The status and the last words reach their places a moment after the runner has gone.
  await waitUntil(async () => {
    const errors = Bun.file(runFile(pane, "stderr"));
    said = (tool.showsScreen ? (await tool.look(pane).catch(ignoreRefusal))?.screen : await errors.text()) ?? "";
    return exitOf(pane) !== undefined && said.trim() !== "";
  }, 300);
  const words = oneLine(tail(said.trim(), 400), 401);
  const status = exitOf(pane);
  return new RunnerFailure(
    `${pane.runner} ${status ? `exited ${status}` : "ended"} as it started${words && `: ${words}`}`,
  );
}
