import { lookAt } from "../decisions/blindness.ts";
import { findDecision } from "../decisions/lookup.ts";
import { requirePersona } from "../decisions/personas.ts";
import { type Caller, forbidPersona, requireCertain } from "../identity/caller.ts";
import { closePane, livePane } from "../seating/panes/pane.ts";
import { readRecord, withPaneLock } from "../seating/panes/record.ts";
import { findTask, stateOf, type TaskState, tasksOf } from "../seating/panes/tasks.ts";
import { ignoreRefusal } from "../seating/panes/tool.ts";
import { allTools } from "../seating/panes/tools.ts";
import { badInput, failed } from "../system/errors.ts";
import { listDir } from "../system/files.ts";
import { homesDir } from "../system/persona-home.ts";
import { fold } from "../system/text.ts";
import { replyTo } from "./ask.ts";

/** It holds no task's text and no reply, so anyone may see it. */
export interface PaneStatus {
  persona: string;
  /** Null when the persona has no pane. */
  tool: string | null;
  runner: string | null;
  alive: boolean;
  tasks: { id: string; state: TaskState }[];
}

export async function listPanes(): Promise<PaneStatus[]> {
  const tools = await allTools();
  const panes = await Promise.all(
    homes().map(async (persona): Promise<PaneStatus> => {
      const record = readRecord(persona);
      const tool = tools.find(({ name }) => name === record.tool);
      return {
        persona,
        tool: record.tool ?? null,
        runner: record.runner ?? null,
        alive: !!(tool && (await livePane(tool, record).catch(ignoreRefusal))),
        tasks: tasksOf(persona).map(({ id, state }) => ({ id, state })),
      };
    }),
  );
  return panes.filter(({ tool, tasks }) => tool || tasks.length > 0);
}

/** Closes one persona's pane or, with no name, every one. Gives the personas that had one. */
export async function closePanes(caller: Caller, name: string | undefined): Promise<string[]> {
  const named = name === undefined ? undefined : await personaNamed(name);
  requireOwn(caller, named, "close another's pane");
  const tools = await allTools();
  const open = (named ? [named] : homes()).filter((persona) => readRecord(persona).tool);
  const close = (persona: string): Promise<void> => {
    const record = readRecord(persona);
    const tool = tools.find((candidate) => candidate.name === record.tool);
    return closePane(tool, record);
  };
  await Promise.all(open.map((persona) => withPaneLock(persona, () => close(persona))));
  return open;
}

/** The commands that show a persona's pane. Its ballots are on that screen, so this counts as a look at them. */
export async function attachCommands(caller: Caller, name: string): Promise<string[][]> {
  const persona = await personaNamed(name);
  requireOwn(caller, persona, "attach to another's pane");
  const record = readRecord(persona);
  const tool = (await allTools()).find((candidate) => candidate.name === record.tool);
  if (!tool || !(await livePane(tool, record))) {
    throw failed(`${persona} has no live pane. \`ljos ask ${persona} TEXT\` opens one.`);
  }
  const commands = tool.attach(record);
  if (commands.length === 0) {
    throw failed(`The table for ${tool.name} has no \`attach\`. Add one, or find persona-${persona} in ${tool.name}.`);
  }
  const decisions = caller.persona ? [] : tasksOf(persona).flatMap(({ decision }) => decision ?? []);
  for (const id of new Set(decisions)) lookAt(caller, findDecision(id));
  return commands;
}

export function readReply(caller: Caller, id: string): { task: string; state: TaskState; reply: string } {
  const task = findTask(id);
  requireOwn(caller, task.persona, "read another's reply");
  if (task.brief) throw badInput(`${task.id} is a brief. \`ljos consensus ${task.decision}\` shows the ballots.`);
  const reply = replyTo(caller, task);
  if (reply === null) throw failed(`${task.id} is ${stateOf(task)}, and has no reply yet.`);
  return { task: task.id, state: "answered", reply };
}

const homes = (): string[] =>
  listDir(homesDir())
    .filter((name) => !name.startsWith("."))
    .sort();

/** A retired persona may still have a pane. */
async function personaNamed(name: string): Promise<string> {
  return homes().includes(fold(name)) ? fold(name) : (await requirePersona(name)).name;
}

function requireOwn(caller: Caller, persona: string | undefined, action: string): void {
  if (caller.persona !== persona) forbidPersona(caller, action);
  requireCertain(caller);
}
