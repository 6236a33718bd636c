// A persona's Markdown file: front matter, then its view. People edit these by hand.
import type { Document } from "yaml";
import { badInput, messageOf } from "../system/errors.ts";
import { isObject, type JsonObject } from "../system/json.ts";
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
/** No folding: the two parsers disagree on a quoted text that is continued over lines. */
const STYLE = { lineWidth: 0, doubleQuotedAsJSON: true };
const FRONT_MATTER = /^\s*---[ \t]*\n((?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;

export function parsePersonaFile(text: string, path: string): PersonaFields {
  const { header, body } = split(text, path);
  const fields: PersonaFields = { view: within(LIMITS.textBytes, `The view in ${path}`, body.trim()) || undefined };
  for (const [written, value] of Object.entries(parseHeader(header, path))) {
    const key = fold(written);
    const one = (item: unknown = value): string => {
      // YAML reads `4.10` as 4.1, so a number is refused rather than changed.
      if (typeof item === "string" || typeof item === "boolean" || item === null) return `${item ?? ""}`.trim();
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
  const written = Object.keys(parseHeader(header, path));
  // Bun's parser reads quickly enough for `vote`, but cannot edit a document in place.
  const document: Document = (await import("yaml")).parseDocument(header);
  const { view = body, ...settings } = changes;
  for (const [key, value] of Object.entries(settings)) {
    if (value === undefined) continue;
    const existing = written.find((other) => fold(other) === key);
    if (value !== false && String(value) !== "") document.set(existing ?? key, value);
    else if (existing) document.delete(existing);
  }
  const yaml = document.contents === null ? "" : document.toString(STYLE).replace(/(?<=^|\n)\{\}\n$/, "");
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
  if (
    /^\s*---/.test(lines) ||
    /^[ \t]*---[ \t]*\n(?:[\w-]+:.*\n)*?(?:about|runner|model|check|retired):/im.test(lines)
  ) {
    throw badInput(`${path}: the front matter must open the file, between two lines of \`---\`.`);
  }
  return { header: "", body: lines };
}

function parseHeader(header: string, path: string): JsonObject {
  let values: unknown;
  try {
    values = Bun.YAML.parse(header) ?? {};
  } catch (error) {
    throw badInput(`${path}: in the front matter, ${messageOf(error)}. Put a value that holds \`: \` in quotes.`);
  }
  if (!isObject(values)) throw badInput(`${path}: the front matter must be lines of \`key: value\`.`);
  const keys = header.toLowerCase().match(/^\w+(?=\s*:)/gm) ?? [];
  const twice = KEYS.find((key) => keys.filter((other) => other === key).length > 1);
  if (twice) throw badInput(`${path}: \`${twice}\` is in the front matter twice. Remove one.`);
  return values;
}

/** Other tools' keys, such as `description`, may stay. A near miss of one of ours would be silently lost. */
function rejectMisspelling(key: string, path: string): void {
  const meant = key.length > 3 ? nearest(key, KEYS) : undefined;
  if (meant) throw badInput(`${path}: unknown key \`${key}\`. Did you mean \`${meant}\`?`);
}
