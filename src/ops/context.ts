import type { Caller } from "../identity/caller.ts";

/** How long an operation waits for personas. */
export const DEFAULT_TIMEOUT_S = 300;

/** What a front gives an operation that takes time or has something to say along the way. */
export interface Context {
  /** Reading this throws when it is unclear who is calling. */
  readonly caller: Caller;
  /** A warning or a sign of progress. It never holds a ballot. */
  note(message: string): void;
  /** What is being waited for right now. Each line replaces the last. */
  status?(line: string): void;
  /** Aborts when the user or the client gives up. */
  signal?: AbortSignal;
}

/** A context whose caller may be unclear. That is held against only an operation that asks who is calling. */
export async function withCaller<T extends Omit<Context, "caller">>(
  identifying: Promise<Caller> | undefined,
  rest: T,
): Promise<T & Context> {
  const [identified] = await Promise.allSettled(identifying ? [identifying] : []);
  return {
    ...rest,
    get caller(): Caller {
      if (identified?.status === "fulfilled") return identified.value;
      throw identified?.reason;
    },
  };
}
