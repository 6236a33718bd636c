/** The exit codes that scripts depend on. */
export const EXIT = { done: 0, failed: 1, usage: 2, refused: 3, noVerdict: 4, notRequired: 5 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** An error meant for the user: its message names the cause and the next step. */
export class LjosError extends Error {
  constructor(
    readonly exit: ExitCode,
    message: string,
  ) {
    super(message);
  }
}

/** Something that ljos depends on broke: a tool, a file, the store. */
export const failed = (message: string): LjosError => new LjosError(EXIT.failed, message);

/** The command line or an input file is wrong. */
export const badInput = (message: string): LjosError => new LjosError(EXIT.usage, message);

/** The input is fine, and a rule forbids it to this caller. */
export const refused = (message: string): LjosError => new LjosError(EXIT.refused, message);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The `code` of a system or SQLite error, such as `ENOENT`; empty for any other. */
export const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code ?? "");
