// What a reader gets from some Markdown, by two parsers that both let raw HTML through and link bare addresses.
import MarkdownIt from "markdown-it";

const loose = new MarkdownIt({ html: true, linkify: true });
// It takes nearly anything around an @ for a mail address, which GitHub does not.
loose.linkify.set({ fuzzyEmail: false });
const WRITTEN_BY_LJOS = "h2 h3 p strong em code pre blockquote ul ol li br hr table thead tbody tr th td".split(" ");

export const renderings = (markdown: string) => [
  Bun.markdown.html(markdown, { autolinks: true, tables: true, strikethrough: true }),
  loose.render(markdown),
];

/** Whatever in the rendered Markdown could run, fetch, notify someone or drive a terminal. */
export function hazards(markdown: string) {
  const found = [...(markdown.match(/[^\P{Cc}\t\n]|[\u202a-\u202e\ufdd0-\ufdef]/gu) ?? [])];
  for (const html of renderings(markdown)) {
    for (const [tag, name] of html.matchAll(/<\/?([^\s>/]*)[^>]*>/g)) {
      if (!WRITTEN_BY_LJOS.includes(name) || /\s(?!start="\d+">|\/>)/.test(tag)) found.push(tag);
    }
    const outsideCode = html.replace(/<code>.*?<\/code>|<[^>]*>/gs, " ");
    found.push(...(outsideCode.match(/@[a-z\d]\S*|(?<!&)#\d+/gi) ?? []));
  }
  return found;
}
