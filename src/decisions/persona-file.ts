// A persona's Markdown file: front matter, then its view. People edit these by hand.
import type { Document } from "yaml";
import { badInput } from "../system/errors.ts";
import { asObject, isObject, type JsonObject } from "../system/json.ts";
import { LIMITS, within } from "../system/limits.ts";
import { fold, nearest } from "../system/text.ts";

/** What a file sets. An empty text or list clears its field. */
export interface PersonaFields {
  view?: string;
  about?: string[];
  runner?: string;
  model?: string;
  check?: string;
  retired?: boolean;
}

const KEYS = ["about", "runner", "model", "check", "retired"];
const FRONT_MATTER = /^\s*---[ \t]*\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const PLAIN_HEADER = /^(?:[a-z]+:(?: [a-z][\w .,/-]*\n|\n(?: {2}- [a-z][\w .,/-]*\n)+))+$/i;

export async function parsePersonaFile(text: string, path: string): Promise<PersonaFields> {
  const { header, body } = split(text, path);
  const fields: PersonaFields = { view: within(LIMITS.textBytes, `The view in ${path}`, body.trim()) || undefined };
  if (!header.trim()) return fields;
  const values: unknown = parsePlainHeader(header) ?? (await parseHeader(header, path)).toJS() ?? {};
  if (!isObject(values)) throw badInput(`${path}: the front matter must be lines of \`key: value\`.`);
  for (const [written, value] of Object.entries(values)) {
    const key = fold(written);
    const one = (item: unknown = value): string => {
      if (typeof item === "string" || item === null) return item?.trim() ?? "";
      throw badInput(`${path}: \`${written}\` takes plain text. Put its value in quotes.`);
    };
    if (key === "about") fields.about = topicsOf([value].flat().map(one));
    else if (key === "runner") fields.runner = fold(one()) || undefined;
    else if (key === "model" || key === "check") fields[key] = one() || undefined;
    else if (key === "retired") fields.retired = /^(true|yes|on)$/i.test(one());
    else rejectMisspelling(key, path);
  }
  return fields;
}

/** The file's text with some fields changed. Comments, other keys and line endings stay. */
export async function editPersonaFile(text: string, path: string, changes: PersonaFields): Promise<string> {
  const { header, body } = split(text, path);
  const document = await parseHeader(header, path);
  const { view = body, ...settings } = changes;
  const written = Object.keys(document.toJS() ?? {});
  for (const [key, value] of Object.entries(settings)) {
    if (value === undefined) continue;
    const existing = written.find((other) => fold(other) === key);
    if (value !== false && String(value) !== "") document.set(existing ?? key, value === true ? "true" : value);
    else if (existing) document.delete(existing);
  }
  const yaml = document.contents === null ? "" : document.toString({ lineWidth: 0 }).replace(/^(\{\}|null)?\n$/m, "");
  const edited = `---\n${yaml}---\n${view.trim()}\n`;
  return text.includes("\r\n") ? edited.replace(/\r?\n/g, "\r\n") : edited;
}

/** Topics as people list them: in a list or on one line, in any case. */
export function topicsOf(lists: readonly string[]): string[] {
  return [...new Set(lists.flatMap((list) => list.split(/[,;]/)).map(fold))].filter(Boolean);
}

function split(text: string, path: string): { header: string; body: string } {
  const lines = text.replace(/\r\n?/g, "\n");
  const match = FRONT_MATTER.exec(lines);
  if (match) return { header: match[1] ?? "", body: lines.slice(match[0].length) };
  if (/^[ \t]*---[ \t]*\n(?:[\w-]+:.*\n)*?(?:about|runner|model|check|retired):/im.test(lines)) {
    throw badInput(`${path}: the front matter must open the file, between two lines of \`---\`.`);
  }
  return { header: "", body: lines };
}

/**
 * Front matter that is only keys and plain text, which Bun's own parser reads as the library does. Loading the library
 * would be a third of a vote's time. Anything else is left to it: numbers, a repeated key, and every error.
 */
function parsePlainHeader(header: string): JsonObject | undefined {
  if (!PLAIN_HEADER.test(header)) return undefined;
  try {
    const values = asObject(Bun.YAML.parse(header));
    const isText = Object.values(values)
      .flat()
      .every((value) => typeof value === "string");
    return isText && Object.keys(values).length === header.match(/^\w/gm)?.length ? values : undefined;
  } catch {
    return undefined;
  }
}

async function parseHeader(header: string, path: string): Promise<Document> {
  // In the failsafe schema every value is text, so `model: 4.10` and `check: true` mean what they say.
  const document = (await import("yaml")).parseDocument(header, { schema: "failsafe" });
  const [error] = document.errors;
  if (!error) return document;
  const line = (error.linePos?.[0].line ?? 0) + 1;
  const cause = error.message.replace(/ at line \d+.*/s, "");
  throw badInput(`${path}, line ${line}: the front matter is not YAML (${cause}). Quote a value that holds \`: \`.`);
}

/** Other tools' keys, such as `description`, may stay. A near miss of one of ours would be silently lost. */
function rejectMisspelling(key: string, path: string): void {
  const meant = key.length > 3 ? nearest(key, KEYS) : undefined;
  if (meant) throw badInput(`${path}: unknown key \`${key}\`. Did you mean \`${meant}\`?`);
}
