// A persona's tasks. Each is a file in its inbox, and gains a mark at each step, so that no two writers share a file.
import { existsSync, linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { randomId } from "../../store/database.ts";
import { badInput, codeOf, failed, messageOf } from "../../system/errors.ts";
import { listDir, readText, writeAtomic } from "../../system/files.ts";
import { asNumber, asText, parseObject } from "../../system/json.ts";
import { homesDir, markFile, marksDir, type TaskMark, taskFile } from "../../system/persona-home.ts";
import { fold, oneLine } from "../../system/text.ts";

export type TaskState = "pending" | "handed" | "received" | "answered";

const PROGRESS = ["answered", "received", "handed"] as const;

export interface TaskName {
  persona: string;
  id: string;
}

export interface Task extends TaskName {
  at: number;
  /** The decision that it is about. */
  decision?: string;
  /** It is a brief, which a ballot answers. */
  brief: boolean;
}

export interface Draft {
  decision?: string;
  brief: boolean;
  /** The folders that it asks the persona to read. */
  folders: string[];
  /** The file's text, given the task's id. */
  text(id: string): string;
}

/** All that is typed for a task. The path comes last, so that nothing is read as part of it. */
export const lineFor = ({ persona, id }: TaskName): string =>
  `Read this task and do as it says: ${taskFile(persona, id)}`;

/** Files a task. The same one asked again while it is still pending is that task, and not a second. */
export function fileTask(persona: string, { decision, brief, text }: Draft): Task {
  const same = tasksOf(persona, ["pending"]).find(({ id }) => readText(taskFile(persona, id), true) === text(id));
  if (same) return same;
  const [id, at] = [`t-${randomId(8)}`, Date.now()];
  put(taskFile(persona, id), text(id));
  put(markFile(persona, id, "json"), `${JSON.stringify({ at, decision, brief })}\n`);
  return { persona, id, at, decision, brief };
}

export function stateOf({ persona, id }: TaskName): TaskState {
  return PROGRESS.find((mark) => existsSync(markFile(persona, id, mark))) ?? "pending";
}

/** A persona's tasks, or those in the given states, oldest first. */
export function tasksOf(persona: string, states?: readonly TaskState[]): (Task & { state: TaskState })[] {
  const files = new Set(listDir(marksDir(persona)));
  return idsIn([...files])
    .flatMap((id) => {
      const state: TaskState = PROGRESS.find((mark) => files.has(`${id}.${mark}`)) ?? "pending";
      return !states || states.includes(state) ? [{ ...readTask({ persona, id }), state }] : [];
    })
    .sort((a, b) => a.at - b.at);
}

/** The task with this id, or with the only id that starts so. */
export function findTask(given: string): Task {
  const prefix = fold(given).replace(/^(t-)?/, "t-");
  const [first, second] = listDir(homesDir()).flatMap((persona) =>
    idsIn(listDir(marksDir(persona))).flatMap((id) =>
      prefix !== "t-" && id.startsWith(prefix) ? { persona, id } : [],
    ),
  );
  if (second) throw badInput(`More than one task starts with ${prefix}. Give more of the id.`);
  if (!first) throw badInput(`There is no task "${oneLine(given, 60)}". \`ljos panes\` lists them.`);
  return readTask(first);
}

/** `queued` and `handed` hold the run that the task was meant for. */
export function setMark({ persona, id }: TaskName, mark: Exclude<TaskMark, "json">, text = ""): void {
  put(markFile(persona, id, mark), text);
}

export const markOf = ({ persona, id }: TaskName, mark: TaskMark): string | undefined =>
  readText(markFile(persona, id, mark), true);

export const dequeue = ({ persona, id }: TaskName): void => rmSync(markFile(persona, id, "queued"), { force: true });

/** Turns a queued task into a handed one in one step. False when an `ask` has just taken it to type it. */
export function handQueued({ persona, id }: TaskName): boolean {
  try {
    renameSync(markFile(persona, id, "queued"), markFile(persona, id, "handed"));
    return true;
  } catch {
    return false;
  }
}

/** Keeps a task's reply, whole or not at all. False when it has one already. */
export function saveReply({ persona, id }: TaskName, text: string): boolean {
  const path = markFile(persona, id, "answered");
  const draft = `${path}.${randomId(8)}`;
  writeAtomic(draft, text, 0o600);
  try {
    linkSync(draft, path);
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw failed(`Cannot write ${path}: ${messageOf(error)}`);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Writes a file that only this user can read. */
export function put(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(path, text, { mode: 0o600 });
  } catch (error) {
    throw failed(`Cannot write ${path}: ${messageOf(error)}`);
  }
}

const idsIn = (files: readonly string[]): string[] => files.flatMap((file) => /^(t-\w+)\.json$/.exec(file)?.[1] ?? []);

function readTask(task: TaskName): Task {
  const { at, decision, brief } = parseObject(markOf(task, "json") ?? "") ?? {};
  return { ...task, at: asNumber(at) ?? 0, decision: asText(decision), brief: brief === true };
}
