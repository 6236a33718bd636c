// Reads harnesses.toml. A mistake in it gets a message with the file, the table and the key.
import { badInput, messageOf } from "../system/errors.ts";
import { readText } from "../system/files.ts";
import { isObject, type JsonObject } from "../system/json.ts";
import { configDir } from "../system/paths.ts";
import { fold, nearest } from "../system/text.ts";

const KINDS = ["harness", "tool"] as const;

export const tablesPath = (): string => `${configDir()}/harnesses.toml`;

/** One `[[harness]]` or `[[tool]]`. Each reader gives nothing for an absent key, and refuses a wrong one. */
export class Table {
  readonly name: string;
  private label: string;

  constructor(
    kind: string,
    position: number,
    private readonly values: JsonObject,
    keys: readonly string[],
  ) {
    this.label = `[[${kind}]] number ${position}`;
    this.name = fold(this.text("name") ?? "");
    if (!/^[\w.-]+$/.test(this.name)) throw this.mistake("name", "is needed, in letters, digits, - and _");
    this.label = `[[${kind}]] "${this.name}"`;
    const unknown = Object.keys(values).find((key) => key !== "name" && !keys.includes(key));
    if (unknown !== undefined) throw this.mistake(unknown, `is not a key. ${suggest(unknown, keys)}`);
  }

  mistake(key: string, problem: string): Error {
    return badInput(`${tablesPath()}: in ${this.label}, \`${key}\` ${problem.replace(/[^.?]$/, "$&.")}`);
  }

  text(key: string): string | undefined {
    const value = this.values[key];
    if (value === undefined || typeof value === "string") return value;
    throw this.mistake(key, "must be a text in quotes");
  }

  seconds(key: string): number | undefined {
    const value = this.values[key];
    if (value === undefined || (typeof value === "number" && value >= 0 && Number.isFinite(value))) return value;
    throw this.mistake(key, "must be a number of seconds, without quotes");
  }

  argv(key: string, placeholders: readonly string[]): string[] | undefined {
    return this.values[key] === undefined ? undefined : this.checkArgv(key, this.values[key], placeholders);
  }

  /** An argv or a list of them, as a list. */
  argvs(key: string, placeholders: readonly string[]): string[][] | undefined {
    const value = this.values[key];
    if (value === undefined) return undefined;
    const list: unknown[] = Array.isArray(value) && Array.isArray(value[0]) ? value : [value];
    return list.map((argv) => this.checkArgv(key, argv, placeholders));
  }

  private checkArgv(key: string, value: unknown, placeholders: readonly string[]): string[] {
    if (!Array.isArray(value) || !value[0] || !value.every((word) => typeof word === "string")) {
      throw this.mistake(key, 'must be a list of words in quotes, such as ["program", "--flag"]; no shell splits it');
    }
    // `${x}`, `#{x}` and `%{x}` belong to shells and terminal tools.
    for (const [, name = ""] of value.join(" ").matchAll(/(?<![$#%])\{([a-z_]+)\}/gi)) {
      if (!placeholders.includes(name)) {
        throw this.mistake(key, `has the unknown placeholder {${name}}. ${suggest(name, placeholders)}`);
      }
    }
    return value;
  }
}

export async function readTables(kind: (typeof KINDS)[number], keys: readonly string[]): Promise<Table[]> {
  const path = tablesPath();
  const text = readText(path);
  if (text === undefined) return [];
  const file = foldKeys(await parse(text, path), path);
  const stray = Object.keys(file).find((key) => !KINDS.some((known) => known === key));
  if (stray !== undefined) throw badInput(`${path}: \`${stray}\` is outside any [[harness]] or [[tool]] table.`);
  const entries = file[kind] ?? [];
  if (!Array.isArray(entries) || !entries.every(isObject)) {
    throw badInput(`${path}: write each table as [[${kind}]], with two brackets on each side.`);
  }
  const tables = entries.map((entry, index) => new Table(kind, index + 1, foldKeys(entry, path), keys));
  const twin = tables.find((table, index) => tables.findIndex(({ name }) => name === table.name) < index);
  if (twin) throw twin.mistake("name", "is also that of an earlier table. Rename or remove one");
  return tables;
}

async function parse(text: string, path: string): Promise<JsonObject> {
  try {
    return (await import("confbox/toml")).parseTOML(text);
  } catch (error) {
    const line = (error as { line?: number }).line;
    throw badInput(`${path}${line ? `, line ${line},` : ""} does not parse. ${messageOf(error).trim()}`);
  }
}

function foldKeys(values: JsonObject, path: string): JsonObject {
  const entries = Object.entries(values).map(([key, value]) => [fold(key), value] as const);
  const twin = entries.find(([key], index) => entries.findIndex(([other]) => other === key) < index);
  if (twin) throw badInput(`${path}: \`${twin[0]}\` is there in two spellings. Write it in lower case.`);
  return Object.fromEntries(entries);
}

function suggest(word: string, valid: readonly string[]): string {
  const meant = nearest(word, valid);
  return meant ? `Did you mean \`${meant}\`?` : `The valid ones are: ${valid.join(", ")}.`;
}
