// Cuts a brief into pages that every harness shows whole.

/** A harness cuts a command's output at about 20,000 bytes or 2,000 lines at the least, and says little about it. */
const PAGE_BYTES = 14_000;
const PAGE_LINES = 1000;

export interface Section {
  /** ljos's own words, or the persona's. */
  text: string;
  /** Set for text from the decision, which is fenced under this label on every page that it reaches. */
  material?: string;
}

/** All sections as one text. */
export function joinSections(sections: readonly Section[], fence: string): string {
  return sections
    .map(({ text, material }) =>
      material === undefined ? text : `<<<${fence} ${material}\n${text.replace(/\n?$/, "\n")}${fence}>>>`,
    )
    .join("\n\n");
}

export function paginate(sections: readonly Section[]): Section[][] {
  let page: Section[] = [];
  const pages = [page];
  let bytes = 0;
  let lines = 0;
  for (const section of sections) {
    let current: Section | undefined;
    for (const piece of pieces(section.text)) {
      const size = Buffer.byteLength(piece) + (current ? 0 : 64 + Buffer.byteLength(section.material ?? ""));
      if (page.length > 0 && (bytes + size > PAGE_BYTES || lines >= PAGE_LINES)) {
        page = [];
        pages.push(page);
        [bytes, lines, current] = [0, 0, undefined];
      }
      if (!current) {
        current = { ...section, text: "" };
        page.push(current);
      }
      current.text += piece;
      bytes += size;
      lines++;
    }
  }
  return pages;
}

/** Lines, with a very long one in several pieces. */
function pieces(text: string): string[] {
  return text.match(/[^\n]{1,2000}\n?|\n/gu) ?? [];
}
