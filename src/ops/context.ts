import type { Caller } from "../identity/caller.ts";

/** What a front gives an operation that takes time or has something to say along the way. */
export interface Context {
  caller: Caller;
  /** A warning or a sign of progress. It never holds a ballot. */
  note(message: string): void;
  /** Aborts when the user or the client gives up. */
  signal?: AbortSignal;
}
