// Untrusted text as GitHub's Markdown. None of the source's markup is copied: it is written anew around escaped text.
import type { Token } from "markdown-it";
import { oneLine } from "../system/text.ts";
import { inert, readProse } from "./prose.ts";

const ZERO_WIDTH_SPACE = "\u200b";

/** One line of plain text, fit for a heading or a table's cell. */
export const plain = (text: string, length: number): string => startOfLine(escaped(inert(oneLine(text, length))));

/** A reason with its emphasis, lists and code, as a quotation. */
export function quoted(text: string, verbatim: boolean): string {
  const tokens = verbatim ? undefined : readProse(text);
  const body = tokens ? blocks(tokens.values()).join("\n\n") : fenced(inert(text));
  return prefixed(body, "> ", "> ");
}

function escaped(text: string): string {
  return (
    text
      .replace(/[\\`*[\]|~$#]|(?<![a-z\d])_|_(?![a-z\d])|&(?=[#\w])/gi, "\\$&")
      .replaceAll("<", "&lt;")
      .replaceAll(">", "&gt;")
      // A bare address would become a link, and swallow the backtick that opens the code after it.
      .replace(/:(?=\/\/)|(?<=www)\./gi, "\\$&")
      // GitHub finds mentions and issue numbers after it has undone every escape, so only a character parts them.
      .replace(/@(?!\s)|#(?=\d)/g, `$&${ZERO_WIDTH_SPACE}`)
  );
}

const startOfLine = (line: string): string => line.trimStart().replace(/^(?=[-+=:])|^\d+(?=[.)](?:\s|$))/, "$&\\");

function fenced(code: string): string {
  // GitHub's parser counts a fence's length only so far, and a longer run inside would close it.
  const text = code.trimEnd().replace(/`{32}(?=`)/g, `$&${ZERO_WIDTH_SPACE}`);
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

function prefixed(text: string, first: string, rest: string): string {
  return text
    .split("\n")
    .map((line, index) => {
      const prefix = index === 0 ? first : rest;
      return line ? prefix + line : prefix.trimEnd();
    })
    .join("\n");
}

/** The blocks up to the end of the one that holds them. */
function blocks(tokens: Iterator<Token>): string[] {
  const written: string[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting >= 0; next = tokens.next()) {
    const { type, nesting, content, children, info } = next.value;
    const inner = nesting > 0 ? blocks(tokens) : [];
    if (type === "inline") written.push(inline(children ?? []));
    else if (type === "fence") written.push(fenced(content));
    else if (type === "heading_open") written.push(inner[0] ? `**${inner[0].trimEnd()}**` : "");
    else if (type === "list_item_open") {
      const marker = info ? `${info}. ` : "- ";
      written.push(prefixed(inner.join("\n\n"), marker, " ".repeat(marker.length)));
    } else written.push(inner.join("\n"));
  }
  return written.filter(Boolean);
}

function inline(tokens: readonly Token[]): string {
  // Text is gathered before it is escaped, so that no address or mention is put together from two pieces.
  let [line, text] = ["", ""];
  for (const { type, content, markup } of tokens) {
    if (type === "text" || (type === "code_inline" && content.includes("`"))) text += content;
    else {
      const mark = type === "code_inline" ? `\`${content}\`` : type.endsWith("break") ? "\n" : markup;
      line += escaped(text) + mark;
      text = "";
    }
  }
  return (line + escaped(text)).split("\n").map(startOfLine).filter(Boolean).join("  \n");
}
