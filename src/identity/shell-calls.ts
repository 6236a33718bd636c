// The shell calls of one harness, and what has become of each.
import { linkSync, writeFileSync } from "node:fs";
import { codeOf } from "../system/errors.ts";
import { baseName } from "../system/paths.ts";
import { isLiteral, type LjosCommand, plainCommand } from "./command-pattern.ts";
import { agentMark } from "./marks.ts";
import { markerPath, RECORD_TTL_MS, type ShellRecord } from "./records.ts";
import { attempt, contentOf, namesIn, readFresh, remove } from "./runtime-files.ts";

export interface ShellCall {
  path: string;
  record: ShellRecord;
  commands: LjosCommand[];
  /** The id of the shell that took it. */
  takenBy?: string;
  ended: boolean;
  /** It ended untaken while a sibling's identical record was taken, so that sibling's process may have need of it. */
  kept: boolean;
}

/** The unexpired calls in a harness's folder, or among some of its files, newest first. */
export async function readCalls(
  runtime: string,
  folder: string,
  names: string[] = namesIn(folder),
): Promise<ShellCall[]> {
  const present = new Set(names.map((name) => `${folder}/${name}`));
  const marker = (path: string): string | undefined => (present.has(path) ? contentOf(path) : undefined);
  const calls: ShellCall[] = [];
  for (const path of present) {
    const record = path.endsWith(".json") ? readRecord(path) : undefined;
    if (!record) continue;
    const end = marker(markerPath(path, record, "ended"));
    calls.push({
      path,
      record,
      commands: await commandsIn(record.line),
      takenBy: marker(markerPath(path, record, "taken")),
      ended: end !== undefined || agentHasStopped(runtime, record),
      kept: end === "kept",
    });
  }
  return calls.sort((a, b) => b.record.at - a.record.at);
}

/** Whether a process may still take this call. */
export function isOpen(call: ShellCall, all: readonly ShellCall[]): boolean {
  return call.takenBy === undefined && (!call.ended || (call.kept && mayHaveCrossed(call, all)));
}

/** Takes a call for a shell. Of all that try, one succeeds, and the file never exists without the shell's id in it. */
export function take({ path, record }: ShellCall, shell: string): boolean {
  const draft = `${path}.${process.pid}.draft`;
  writeFileSync(draft, shell);
  try {
    linkSync(draft, markerPath(path, record, "taken"));
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  } finally {
    remove(draft);
  }
}

/** Ends a call whose record nobody took. */
export async function dropUntaken(runtime: string, path: string): Promise<void> {
  const folder = path.slice(0, path.lastIndexOf("/"));
  const names = namesIn(folder);
  // Only a call that was taken can have crossed with this one, so however many others lie there, none is read.
  const keyOf = (name: string): string => name.slice(0, name.indexOf("."));
  const keys = new Set([baseName(path), ...names.filter((name) => name.endsWith(".taken"))].map(keyOf));
  const all = await readCalls(
    runtime,
    folder,
    names.filter((name) => keys.has(keyOf(name))),
  );
  const call = all.find((other) => other.path === path);
  if (call && (call.takenBy || mayHaveCrossed(call, all))) {
    writeFileSync(markerPath(path, call.record, "ended"), "kept");
  } else {
    remove(path);
  }
}

/** Whether this call's process may have taken an identical record instead, of a call that is still under way. */
function mayHaveCrossed(call: ShellCall, all: readonly ShellCall[]): boolean {
  const own = new Set(call.commands.map(({ words }) => JSON.stringify(words)));
  const isTwin = (other: ShellCall): boolean =>
    other.commands.some((command) => own.has(JSON.stringify(command.words)) && (isLiteral(command) || same(other)));
  const same = ({ record }: ShellCall): boolean =>
    record.session === call.record.session && record.agent === call.record.agent;
  return all.some((other) => other !== call && other.takenBy !== undefined && !other.ended && isTwin(other));
}

/** A call that the user denied has no end event, so its agent's stop ends it. */
function agentHasStopped(runtime: string, record: ShellRecord): boolean {
  return !!record.persona && !record.background && (agentMark(runtime, record)?.stoppedAt ?? 0) > record.at;
}

async function commandsIn(line: string): Promise<LjosCommand[]> {
  const plain = plainCommand(line);
  if (plain) return [plain];
  const { ljosCommands } = await import("./shell-line.ts");
  return attempt(() => ljosCommands(line)) ?? [];
}

function readRecord(path: string): ShellRecord | undefined {
  const value = readFresh(path, RECORD_TTL_MS);
  const whole = typeof value?.line === "string" && typeof value.at === "number" && Array.isArray(value.ancestors);
  return whole ? (value as unknown as ShellRecord) : undefined;
}
