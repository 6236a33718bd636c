/** Quotes one word for `sh`. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The form in which names and options are compared: case and surrounding spaces do not count. */
export const fold = (text: string): string => text.trim().normalize("NFC").toLowerCase();

/** Fills `{name}` placeholders in one pass, so that a value is never read as a placeholder itself. */
export function fillPlaceholders(word: string, values: Record<string, string>): string {
  return word.replace(/\{(\w+)\}/g, (whole, key: string) => (Object.hasOwn(values, key) ? `${values[key]}` : whole));
}

/** Spells out control characters and direction overrides, so that text cannot drive a terminal. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it is for
  return text.replace(/\r(?!\n)|[\0-\x08\v\f\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

/** The text on one line, cut to a length. */
export function oneLine(text: string, length = 200): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > length ? `${line.slice(0, length - 1).toWellFormed()}…` : line;
}

/** The end of a program's output, without its colours. */
export function tail(output: string, length: number): string {
  const text = Bun.stripANSI(output.slice(-4 * length)).trim();
  return text.length > length ? `…${text.slice(-length).toWellFormed()}` : text;
}

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const percent = (share: number, digits = 0): string => `${(100 * share).toFixed(digits)}%`;

/** "a", "a and b", "a, b and c". */
export function listed(items: readonly string[], conjunction = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** The candidate that a mistyped word most likely means. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = fold(word).slice(0, 64);
  const [best] = candidates
    .map((candidate) => ({ candidate, edits: candidate.startsWith(typed) ? 0.5 : distance(typed, candidate) }))
    .sort((a, b) => a.edits - b.edits);
  return best && best.edits <= Math.max(2, typed.length / 3) ? best.candidate : undefined;
}

function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((next[j] ?? 0) + 1, (row[j + 1] ?? 0) + 1, (row[j] ?? 0) + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}
