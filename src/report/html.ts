// Markup, as a type of its own. Whatever else is put into it is escaped.
import { inert, proseToHtml, readProse } from "./prose.ts";

class Html {
  constructor(readonly markup: string) {}
}

export type { Html };

type Content = Html | string | number | false | null | undefined | readonly Content[];

export function html(pieces: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(pieces.reduce((markup, piece, index) => markup + markupOf(contents[index - 1]) + piece));
}

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (typeof content === "string" || typeof content === "number") return Bun.escapeHTML(inert(String(content)));
  return content ? content.map(markupOf).join("") : "";
}

/** A model's Markdown with its emphasis, lists and code, or a program's output as it is. */
export function prose(text: string, verbatim = false): Html {
  const tokens = verbatim ? undefined : readProse(text);
  return html`<div class="prose">${tokens ? new Html(proseToHtml(tokens)) : html`<pre><code>${text}</code></pre>`}</div>`;
}
