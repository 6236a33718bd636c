// Reads a model's Markdown. Only the rules named here exist, so HTML, links, images, tables and entities stay the
// text that was written: a reader sees every address, and nothing is fetched.
import MarkdownIt, { type Token } from "markdown-it";
import { printable } from "../system/text.ts";

/** The parser drops what lies deeper than this. */
const DEEPEST = 20;

const parser = new MarkdownIt("zero", { breaks: true, maxNesting: DEEPEST }).enable([
  "fence",
  "list",
  "heading",
  "newline",
  "backticks",
  "emphasis",
]);
parser.renderer.rules.heading_open = () => '<p class="lead">';
parser.renderer.rules.heading_close = () => "</p>\n";
parser.renderer.rules.fence = (tokens, index) =>
  `<pre><code>${parser.utils.escapeHtml(tokens[index]?.content ?? "")}</code></pre>\n`;

/** Without anything that a terminal obeys, such as the noncharacters with which ljos marks its own colours. */
export function inert(text: string): string {
  return printable(text.toWellFormed())
    .replaceAll("\r\n", "\n")
    .replace(/[\ufdd0-\ufdef]/g, "\ufffd");
}

/** The blocks of a text, or nothing where it can only be shown whole as it was written. */
export function readProse(text: string): Token[] | undefined {
  const tokens = parser.parse(inert(text), {});
  if (tokens.some(({ level }) => level >= DEEPEST - 2)) return undefined;
  for (const token of tokens.flatMap(({ children }) => children ?? [])) {
    // In a review, `__init__` is a name far more often than it is bold.
    if (token.markup.startsWith("_")) Object.assign(token, { type: "text", content: token.markup, nesting: 0 });
  }
  return tokens;
}

export const proseToHtml = (tokens: Token[]): string => parser.renderer.render(tokens, parser.options, {});
