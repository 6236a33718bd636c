// Reads a runner's screen from the bottom up. A dialog takes the place of the input line, or is drawn over it, so
// whichever of the two comes first says what a key would do. Words higher up are only the conversation.

const LINES_READ = 16;
const FRAME = /^[\s│┃█|]+|[\s│┃█|]+$/g;

const DIALOG = [
  // A menu's chosen entry, and the keys that a menu explains.
  /^[❯›>●▶→]\s*(\d+[.)]\s|(yes|no|allow|deny|trust)\b(,|$))/i,
  /^\d \([●○•]\) /,
  /\benter( to|:)? (confirm|select|continue|approve)\b/i,
  /(^|· |or )esc to cancel\b/i,
  /\b(allow once|always allow|allow always)\b/i,
  /\b(do you trust|trust (this|the) (folder|directory|workspace|files|contents))\b/i,
  /\b(do you want|would you like) to (proceed|allow|run|continue|use|make)\b.*\?$/i,
  /[[(]y(es)?\/no?[\])][\s:?]*$/i,
];

const INPUT = /^[❯›>](\s|$)/;

export function readScreen(screen: string | undefined): "dialog" | "input" | undefined {
  const lines = (screen ?? "").split("\n").map((line) => line.replace(FRAME, ""));
  for (const line of lines.filter(Boolean).slice(-LINES_READ).reverse()) {
    if (DIALOG.some((pattern) => pattern.test(line))) return "dialog";
    if (INPUT.test(line)) return "input";
  }
  return undefined;
}

/** Whether typed text has shown up, however it was wrapped, or folded into a note such as "[Pasted text]". */
export function echoes(before: string, after: string, word: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z0-9[]/g, "");
  const count = (screen: string, text: string): number => letters(screen).split(letters(text)).length;
  return [word, "[pasted"].some((text) => count(after, text) > count(before, text));
}
