import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { isObject, type JsonObject } from "../../system/json.ts";
import { append, type CommaList, removeItem } from "./comma-list.ts";
import { indentAt, lineEnd, lineEnding, lineStart, type Path, type Range, type Syntax, splice } from "./syntax.ts";

/** A `[table]` or a `key = value`, with its whole path. */
interface Entry {
  path: Path;
  node: AST.TOMLTable | AST.TOMLKeyValue;
}

export const tomlSyntax: Syntax = {
  empty: "",
  parse: (text) => getStaticTOMLValue(programOf(text)),
  add,
  replace(text, at, value) {
    const node = valueNode(programOf(text), at);
    return node ? splice(text, node.range, inline(value)) : add(remove(text, at), at, value);
  },
  remove,
  removeBareHeader(text, at) {
    const node = nodeAt(programOf(text), at);
    return node?.type === "TOMLTable" && node.body.length === 0 ? splice(text, linesOf(text, node)) : text;
  },
  rangeOf: (text, at) => nodeAt(programOf(text), at)?.range,
};

function programOf(text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: "1.1" });
  } catch (error) {
    throw error instanceof ParseError ? new Error(`line ${error.lineNumber}: ${error.message}`) : error;
  }
}

function add(text: string, at: Path, value: unknown): string {
  const program = programOf(text);
  const parent = at.slice(0, -1);
  const entries = entriesOf(program);
  const pair = (from: number): string => `${dotted(at.slice(from))} = ${inline(value)}`;
  // Nothing can be added to an array or an inline table from outside its brackets.
  const outer = entries.findLast(({ path, node }) => node.type === "TOMLKeyValue" && startsWith(parent, path));
  if (outer?.node.type === "TOMLKeyValue" && outer.node.value.type !== "TOMLValue") {
    const item = outer.node.value.type === "TOMLArray" ? inline(value) : pair(outer.path.length);
    return append(text, listOf(program, outer.node.value), () => item);
  }
  if (isObject(value)) return addTable(text, at, value);
  // The key goes after the parent's last one, in the same spelling: under its header, or dotted.
  const last = entries.findLast(({ path, node }) => {
    if (node.type === "TOMLTable") return path.length === parent.length && startsWith(path, parent);
    const isOwnLine = node.parent.type !== "TOMLInlineTable";
    return isOwnLine && startsWith(path, parent) && path.length - node.key.keys.length <= parent.length;
  });
  if (!last) return addTable(text, parent, { [String(at.at(-1))]: value });
  const { path, node } = last;
  const end = lineEnd(text, node.range[1]);
  const line = pair(path.length - (node.type === "TOMLTable" ? 0 : node.key.keys.length));
  return splice(text, [end, end], lineEnding(text) + indentAt(text, node.range[0]) + line);
}

function addTable(text: string, at: Path, table: JsonObject): string {
  const eol = lineEnding(text);
  const lines = [`[${dotted(at)}]`, ...dottedLines(table, [])];
  if (!text) return lines.join(eol) + eol;
  const end = text.replace(/\r?\n$/, "").length;
  return splice(text, [end, end], eol + eol + lines.join(eol));
}

/** Unlike an inline table, dotted keys leave the user free to add a `[subtable]`. */
function dottedLines(value: unknown, at: Path): string[] {
  if (!isObject(value)) return [`${dotted(at)} = ${inline(value)}`];
  return Object.entries(value).flatMap(([key, inner]) => dottedLines(inner, [...at, key]));
}

function remove(text: string, at: Path): string {
  const program = programOf(text);
  const array = valueNode(program, at.slice(0, -1));
  if (array?.type === "TOMLArray") return removeItem(text, listOf(program, array), Number(at.at(-1)));
  // A table can be spread over the file. Its pieces go one at a time, from the last.
  const node = entriesOf(program).findLast(({ path }) => startsWith(path, at))?.node;
  if (!node) return text;
  if (node.type === "TOMLKeyValue" && node.parent.type === "TOMLInlineTable") {
    return remove(removeItem(text, listOf(program, node.parent), node.parent.body.indexOf(node)), at);
  }
  return remove(splice(text, linesOf(text, node)), at);
}

/** An entry's lines with the break before them, and for a table the blank line too. A comment at their end stays. */
function linesOf(text: string, { type, range }: Entry["node"]): Range {
  const [start, end] = [lineStart(text, range[0]), lineEnd(text, range[1])];
  if (text.slice(range[1], end).trim()) return [range[0], text.indexOf("#", range[1])];
  if (start === 0) return [0, end + (/^(\r?\n){0,2}/.exec(text.slice(end))?.[0].length ?? 0)];
  const breaks = type === "TOMLTable" ? /(\r?\n){1,2}$/ : /\r?\n$/;
  return [text.slice(0, start).search(breaks), end];
}

function entriesOf(program: AST.TOMLProgram): Entry[] {
  const walk = (node: Entry["node"], base: Path): Entry[] => {
    const path = node.type === "TOMLTable" ? node.resolvedKey : [...base, ...getStaticTOMLValue(node.key)];
    const holder = node.type === "TOMLTable" ? node : node.value;
    return [{ path, node }, ...("body" in holder ? holder.body.flatMap((inner) => walk(inner, path)) : [])];
  };
  return program.body[0].body.flatMap((node) => walk(node, []));
}

function nodeAt(program: AST.TOMLProgram, at: Path): Entry["node"] | undefined {
  return entriesOf(program).find(({ path }) => path.length === at.length && startsWith(path, at))?.node;
}

function valueNode(program: AST.TOMLProgram, at: Path): AST.TOMLContentNode | undefined {
  const node = nodeAt(program, at);
  return node?.type === "TOMLKeyValue" ? node.value : undefined;
}

function listOf({ tokens }: AST.TOMLProgram, node: AST.TOMLArray | AST.TOMLInlineTable): CommaList {
  const items = (node.type === "TOMLArray" ? node.elements : node.body).map(({ range }) => range);
  const following = items.map(([, end]) => tokens.find(({ range }) => range[0] >= end));
  return {
    range: node.range,
    items,
    commas: following.map((token) => (token?.value === "," ? token.range[0] : undefined)),
  };
}

const startsWith = (path: Path, start: Path): boolean => start.every((key, index) => key === path[index]);

const dotted = (path: Path): string => path.map((key) => (/^[\w-]+$/.test(`${key}`) ? key : inline(key))).join(".");

/** JSON's strings, numbers and booleans are TOML's too. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${dotted([key])} = ${inline(inner)}`);
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}
