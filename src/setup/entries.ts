// ljos's entries in a shared settings file: which they are, how they get in, and how they come out.
import type { Part, SettingsFile } from "../harnesses/installation.ts";
import { HOOK_LINE } from "../harnesses/installing.ts";
import { failed } from "../system/errors.ts";
import { asObject, isObject, type JsonObject } from "../system/json.ts";
import { isLjosProgram, shortPath } from "../system/paths.ts";
import { plural } from "../system/text.ts";
import type { SettingsDocument } from "./document.ts";

/** Brings the file up to date, and gives the parts that were not. */
export function addEntries(document: SettingsDocument, file: SettingsFile): Part[] {
  document.addSkeleton();
  const steps: [Part, () => void][] = [
    ["hooks", () => file.hooks && setHooks(document, file.hooks)],
    ["server", () => addServer(document, file)],
    ["rules", () => setRules(document, file, file.allow?.rules ?? [])],
  ];
  return steps.flatMap(([part, step]) => {
    const before = document.result;
    step();
    return document.result === before ? [] : [part];
  });
}

export function removeEntries(document: SettingsDocument, file: SettingsFile): void {
  setRules(document, file, []);
  const at = [file.server?.key ?? "", "ljos"];
  if (isOwnServer(document, document.get(at))) document.remove(at);
  if (file.hooks) setHooks(document, {});
  document.tidy();
}

/** Entries that ljos would have added, had they not been there. */
export function entriesLeft(document: SettingsDocument, { server, allow }: SettingsFile): string[] {
  const rules = allow?.rules.filter((rule) => document.list(allow.at).includes(rule)) ?? [];
  return [
    ...(server && document.get([server.key, "ljos"]) !== undefined ? ["the MCP server"] : []),
    ...(rules.length > 0 ? [plural(rules.length, "allow rule")] : []),
  ];
}

/** The hook lines in a file that ljos wrote, from this binary or another. */
export function hookLinesIn(document: SettingsDocument): string[] {
  const entries = Object.values(asObject(document.get(["hooks"]))).flat();
  return [...new Set(entries.flatMap(handlersOf).filter(isOwnHook).map(commandOf))];
}

/** The program that a server's entry starts with the argument `mcp`, in either way of writing it. */
export function serverProgram(entry: unknown): string | undefined {
  const { command, args } = asObject(entry);
  const [program, verb] = [command, args].flat();
  return typeof program === "string" && verb === "mcp" ? program : undefined;
}

/** An entry is one handler, or a group of them to which the user may have added their own. */
const handlersOf = (entry: unknown): unknown[] => [asObject(entry).hooks ?? entry].flat();
const commandOf = (handler: unknown): string => String(asObject(handler).command);
const isOwnHook = (handler: unknown): boolean => HOOK_LINE.test(commandOf(handler));

function setHooks(document: SettingsDocument, hooks: Record<string, JsonObject[]>): void {
  for (const event of new Set([...Object.keys(hooks), ...Object.keys(asObject(document.get(["hooks"])))])) {
    const at = ["hooks", event];
    const missing = [...(Object.hasOwn(hooks, event) ? (hooks[event] ?? []) : [])];
    const stale = [...document.list(at).entries()].filter(([, entry]) => {
      const index = missing.findIndex((wanted) => holds(entry, wanted));
      if (index >= 0) missing.splice(index, 1);
      return index < 0 && handlersOf(entry).some(isOwnHook);
    });
    for (const [index, entry] of stale.reverse()) {
      const handlers = handlersOf(entry);
      // A stale entry is replaced where it stands, since a harness may know the others by their position.
      if (handlers.every(isOwnHook) && missing.length > 0) document.set([...at, index], missing.pop());
      else if (handlers.every(isOwnHook)) document.remove([...at, index]);
      else {
        for (const [position, handler] of [...handlers.entries()].reverse()) {
          if (isOwnHook(handler)) document.remove([...at, index, "hooks", position]);
        }
      }
    }
    for (const entry of missing) document.add([...at, document.list(at).length], entry);
  }
}

/** Whether a value has all that is wanted, whatever the user or the harness has added to it. */
function holds(value: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    return Array.isArray(value) && wanted.every((item) => value.some((other) => holds(other, item)));
  }
  if (!isObject(wanted)) return value === wanted;
  return Object.entries(wanted).every(([key, inner]) => holds(asObject(value)[key], inner));
}

function isOwnServer({ receipt }: SettingsDocument, entry: unknown): boolean {
  const program = serverProgram(entry);
  return (
    receipt.server !== undefined && program !== undefined && (program === receipt.server || isLjosProgram(program))
  );
}

function addServer(document: SettingsDocument, { path, server }: SettingsFile): void {
  if (!server) return;
  const at = [server.key, "ljos"];
  const entry = document.get(at);
  if (entry === undefined) document.add(at, server.value);
  else if (isOwnServer(document, entry)) {
    for (const [key, value] of Object.entries(server.value)) {
      // A value that the user has tuned stays. Only the program is ljos's to correct.
      const current = document.get([...at, key]);
      if (current === undefined || (key === "command" && !holds(current, value))) document.set([...at, key], value);
    }
  } else {
    const program = serverProgram(entry);
    if (program && isLjosProgram(program)) return;
    throw failed(`${shortPath(path)} has another server named ljos, and was left alone. Rename it and try again.`);
  }
  document.receipt.server = process.execPath;
}

function setRules(document: SettingsDocument, { allow }: SettingsFile, wanted: readonly string[]): void {
  if (!allow) return;
  const { receipt } = document;
  for (const rule of receipt.rules.filter((own) => !wanted.includes(own)).reverse()) {
    const index = document.list(allow.at).lastIndexOf(rule);
    if (index >= 0) document.remove([...allow.at, index]);
  }
  const missing = wanted.filter((rule) => !document.list(allow.at).includes(rule));
  for (const rule of missing) document.add([...allow.at, document.list(allow.at).length], rule);
  receipt.rules = wanted.filter((rule) => missing.includes(rule) || receipt.rules.includes(rule));
}
