import {
  createScanner,
  findNodeAtLocation,
  type Node,
  type ParseError,
  type ParseOptions,
  parse,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { isObject } from "../../system/json.ts";
import { append, type CommaList, type Render, removeItem } from "./comma-list.ts";
import { indentAt, lineEnding, type Path, type Range, type Syntax, splice } from "./syntax.ts";

export function jsonSyntax(options: ParseOptions): Syntax {
  return {
    empty: "{}\n",
    parse(text) {
      const errors: ParseError[] = [];
      const value: unknown = parse(text, errors, options);
      const [error] = errors;
      if (error) throw mistake(text, error.offset, causeOf(text, error));
      if (!isObject(value)) throw mistake(text, 0, "it holds no object");
      return value;
    },
    add(text, at, value) {
      const key = at.at(-1);
      const name = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
      const render: Render = (indent) => name + stringify(text, value, indent);
      return append(text, listOf(text, nodeAt(text, at.slice(0, -1))), render, stepOf(text));
    },
    replace(text, at, value) {
      const range = rangeOf(nodeAt(text, at));
      const indent = text.slice(...range).includes("\n") ? indentAt(text, range[0]) : undefined;
      return splice(text, range, stringify(text, value, indent));
    },
    remove(text, at) {
      const [parent, node] = [nodeAt(text, at.slice(0, -1)), nodeAt(text, at)];
      const index = parent.children?.findLastIndex(({ offset }) => offset <= node.offset) ?? -1;
      return removeItem(text, listOf(text, parent), index);
    },
    rangeOf: (text, at) => rangeOf(nodeAt(text, at)),
  };
}

function causeOf(text: string, { error, offset }: ParseError): string {
  const isLastComma = /[\]}]/.test(text.charAt(offset)) && text.slice(0, offset).trimEnd().endsWith(",");
  return isLastComma
    ? "a comma before the closing bracket"
    : printParseErrorCode(error)
        .replace(/\B[A-Z]/g, " $&")
        .toLowerCase();
}

function mistake(text: string, offset: number, cause: string): Error {
  return new Error(`line ${text.slice(0, offset).split("\n").length}: ${cause}`);
}

/** A harness reads the last of two equal keys, and the library finds the first, so such a file is not edited. */
function nodeAt(text: string, at: Path): Node {
  let node = parseTree(text);
  for (const key of at) {
    const [, twin] =
      node?.children?.filter(({ type, children }) => type === "property" && children?.[0]?.value === key) ?? [];
    if (twin) throw mistake(text, twin.offset, `"${key}" is there twice`);
    node = node && findNodeAtLocation(node, [key]);
  }
  if (!node) throw new Error(`${at.join(".")} is not there`);
  return node;
}

const rangeOf = ({ offset, length }: Node): Range => [offset, offset + length];

function listOf(text: string, node: Node): CommaList {
  const scanner = createScanner(text, true);
  const items = (node.children ?? []).map(rangeOf);
  const commas = items.map(([, end]) => {
    scanner.setPosition(end);
    scanner.scan();
    return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
  });
  return { range: rangeOf(node), items, commas };
}

/** One step of the file's indentation; none for a file that is written on one line. */
function stepOf(text: string): string | undefined {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0];
  return step ?? (text.trim().includes("\n") || !text.includes(":") ? "  " : undefined);
}

function stringify(text: string, value: unknown, indent: string | undefined): string {
  if (indent === undefined) return JSON.stringify(value);
  return JSON.stringify(value, null, stepOf(text)).replaceAll("\n", lineEnding(text) + indent);
}
