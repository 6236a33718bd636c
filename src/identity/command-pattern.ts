// An ljos command as a shell line has it, and whether an argv can have come from it.

/** Stands for a word that the shell expands to exactly one. */
export const ONE = 1;
/** Stands for a word that the shell expands to any number. */
export const MANY = 2;
export type Pattern = readonly (string | typeof ONE | typeof MANY)[];

export interface LjosCommand {
  /** The words after the program's name. */
  words: Pattern;
  /** The text that a shell running it must have been given. */
  source: string;
  /** It is in a script that the line hands to another shell. */
  nested?: boolean;
}

export const isLiteral = ({ words }: LjosCommand): boolean => words.every((word) => typeof word === "string");

/** Whether the shell could have turned these words into this argv. */
export function fits(words: Pattern, argv: readonly string[]): boolean {
  let word = 0;
  let retry: { word: number; arg: number } | undefined;
  for (let arg = 0; arg < argv.length; ) {
    if (words[word] === MANY) {
      retry = { word: ++word, arg };
    } else if (words[word] === ONE || words[word] === argv[arg]) {
      word++;
      arg++;
    } else if (retry) {
      word = retry.word;
      arg = ++retry.arg;
    } else {
      return false;
    }
  }
  return words.slice(word).every((rest) => rest === MANY);
}

const PLAIN_WORD = /[\w@%+=:,./-]+|'[^']*'|"[^"$`\\]*"/g;

/**
 * The command of a line that is only `ljos` and words with nothing to expand, which is how a brief asks for a vote.
 * Loading the shell parser would add a sixth to that vote's time. A test holds that the parser reads such a line alike.
 */
export function plainCommand(line: string): LjosCommand | undefined {
  const [program, ...words] = line.match(PLAIN_WORD) ?? [];
  if (program !== "ljos" || [program, ...words].join(" ") !== line) return undefined;
  return { words: words.map((word) => (word[0] === "'" || word[0] === '"' ? word.slice(1, -1) : word)), source: line };
}
