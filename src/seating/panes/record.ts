// pane.json: where a persona's pane is, and what runs in it.
import { Database } from "bun:sqlite";
import { mkdirSync } from "node:fs";
import { codeOf, failed, messageOf } from "../../system/errors.ts";
import { readText, writeAtomic } from "../../system/files.ts";
import { asObject, asText, parseObject } from "../../system/json.ts";
import { personaHome } from "../../system/persona-home.ts";
import type { Pane } from "./tool.ts";

const LOCK_WAIT_MS = 120_000;

export interface PaneRecord extends Pane {
  /** Absent once the pane was closed. */
  tool?: string;
  /** The harness that runs in it, or last did. */
  runner?: string;
  /** The harnesses that have had a conversation in this home. */
  conversations: string[];
  /** The folders outside its home that the runner may read. */
  folders: string[];
  /** The task that the runner was started with. */
  first?: string;
}

export function readRecord(persona: string): PaneRecord {
  const home = personaHome(persona);
  const { tool, runner, run, ids, conversations, folders, first } =
    parseObject(readText(`${home}/pane.json`) ?? "") ?? {};
  return {
    persona,
    home,
    script: `${home}/pane.sh`,
    run: asText(run) ?? "",
    ids: Object.fromEntries(Object.entries(asObject(ids)).map(([key, id]) => [key, String(id)])),
    tool: asText(run) && asText(tool),
    runner: asText(runner),
    conversations: texts(conversations),
    folders: texts(folders),
    first: asText(first),
  };
}

const texts = (list: unknown): string[] => (Array.isArray(list) ? list.map(String) : []);

export function saveRecord({ home, tool, runner, run, ids, conversations, folders, first }: PaneRecord): void {
  const record = { tool, runner, run, ids, conversations, folders, first };
  writeAtomic(`${home}/pane.json`, `${JSON.stringify(record, null, 2)}\n`, 0o600);
}

/** Works on a persona's pane while nobody else does. The lock is SQLite's, which ends with its holder. */
export async function withPaneLock<T>(persona: string, work: () => Promise<T>): Promise<T> {
  using lock = openLock(personaHome(persona));
  for (const deadline = Date.now() + LOCK_WAIT_MS; !tryLock(lock); await Bun.sleep(10 + 20 * Math.random())) {
    if (Date.now() > deadline) throw failed(`Another ljos is still at work on ${persona}'s pane. Try again later.`);
  }
  return await work();
}

function openLock(home: string): Database {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    return new Database(`${home}/pane.lock`, { create: true });
  } catch (error) {
    throw unwritable(home, error);
  }
}

function tryLock(lock: Database): boolean {
  try {
    lock.run("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return true;
  } catch (error) {
    if (codeOf(error).startsWith("SQLITE_BUSY")) return false;
    throw unwritable(lock.filename, error);
  }
}

function unwritable(path: string, error: unknown): Error {
  return failed(
    `Cannot write ${path}: ${messageOf(error)}. A harness's sandbox does this: there, call the MCP tool ljos_ask. ` +
      "Otherwise check the folder's permissions.",
  );
}
