import { codeOf, messageOf } from "./errors.ts";
import { formatBytes, LIMITS } from "./limits.ts";
import { oneLine, tail } from "./text.ts";

export type Environment = Record<string, string | undefined>;

export interface RunOptions {
  cwd?: string;
  /** The whole environment; this process's own by default. */
  env?: Environment;
  /** A promise lets the program start before its input is known. */
  stdin?: string | Uint8Array | Promise<string>;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** For a program that starts a server: let what it started live on after it has exited. */
  leaveChildren?: boolean;
  /** For a program that may ask for a password: it stays in this process's group, and so can reach the terminal. */
  keepTerminal?: boolean;
  /** End the program once it has printed more than is kept. */
  stopFlood?: boolean;
}

type Stop = "timed-out" | "interrupted" | "flooded";

export interface RunResult {
  /** How the run ended. Only `exited` comes with a `code`. */
  ended: "exited" | "signalled" | Stop | "not-started";
  code: number | null;
  /** The way it ended, in words: "exited 3", "timed out after 300 s". */
  summary: string;
  /** The last 16 MiB of each stream. */
  stdout: string;
  stderr: string;
}

const GRACE_MS = 2000;
/** How long to keep reading after the exit, since a daemon that the program left may hold its pipes for ever. */
const DRAIN_MS = 200;

/** Runs a program, without a shell, in a process group of its own, which ends with it. Never throws. */
export async function runProgram(argv: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  const unstarted = { code: null, stdout: "", stderr: "" };
  if (options.signal?.aborted) return { ...unstarted, ended: "interrupted", summary: "interrupted" };
  let child: Bun.Subprocess<"ignore" | Blob | ReadableStream, "pipe", "pipe">;
  try {
    child = Bun.spawn([...argv], {
      cwd: options.cwd,
      env: options.env ?? process.env,
      stdin: inputOf(options),
      stdout: "pipe",
      stderr: "pipe",
      detached: !options.keepTerminal,
    });
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "not found" : messageOf(error);
    return { ...unstarted, ended: "not-started", summary: `cannot start ${argv[0]}: ${cause}` };
  }

  let stopped: Stop | undefined;
  const timers: Timer[] = [];
  const stop = (why: Stop): void => {
    if (stopped) return;
    stopped = why;
    if (child.exitCode !== null) return;
    signalGroup(child.pid, "SIGTERM");
    timers.push(setTimeout(() => signalGroup(child.pid, "SIGKILL"), GRACE_MS));
  };
  const interrupt = (): void => stop("interrupted");
  if (options.timeoutMs) timers.push(setTimeout(() => stop("timed-out"), Math.min(options.timeoutMs, 2 ** 31 - 1)));
  options.signal?.addEventListener("abort", interrupt);

  const overflow = (): unknown => options.stopFlood && stop("flooded");
  const streams = [collect(child.stdout, overflow), collect(child.stderr, overflow)] as const;
  await child.exited;
  options.signal?.removeEventListener("abort", interrupt);
  for (const timer of timers) clearTimeout(timer);
  if (stopped || !options.leaveChildren) signalGroup(child.pid, "SIGKILL");
  const [stdout, stderr] = await Promise.all([streams[0](), streams[1]()]);

  const output = { stdout, stderr, code: null };
  if (stopped === "interrupted") return { ...output, ended: stopped, summary: "interrupted" };
  if (stopped === "flooded") {
    return {
      ...output,
      ended: stopped,
      summary: `its output went over the limit of ${formatBytes(LIMITS.runOutputBytes)}`,
    };
  }
  if (stopped) return { ...output, ended: stopped, summary: `timed out after ${(options.timeoutMs ?? 0) / 1000} s` };
  if (child.signalCode) return { ...output, ended: "signalled", summary: `ended by ${child.signalCode}` };
  return { ...output, ended: "exited", code: child.exitCode, summary: `exited ${child.exitCode}` };
}

/** How a run ended, with the last of what the program said about it. */
export function describeRun(run: RunResult, said: string = run.stderr.trim() || run.stdout): string {
  const words = oneLine(tail(said, 300), 301);
  return words ? `${run.summary}: ${words}` : run.summary;
}

function inputOf({ stdin }: RunOptions): "ignore" | Blob | ReadableStream {
  if (!(stdin instanceof Promise)) return stdin === undefined ? "ignore" : new Blob([stdin]);
  return new ReadableStream({
    async start(stream) {
      stream.enqueue(Buffer.from(await stdin));
      stream.close();
    },
  });
}

function signalGroup(leader: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-leader, signal);
  } catch {
    // The group has already ended.
  }
}

/** Starts reading a stream, keeping its end. The function returned finishes, once the program has exited. */
function collect(stream: ReadableStream<Uint8Array>, overflow: () => unknown): () => Promise<string> {
  const reader = stream.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reading = (async (): Promise<void> => {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      size += read.value.length;
      if (size > LIMITS.runOutputBytes) overflow();
      while (size - (chunks[0]?.length ?? 0) >= LIMITS.runOutputBytes) size -= chunks.shift()?.length ?? 0;
    }
  })();
  return async () => {
    // The second timer lets the event loop poll once more, in case this process was the one that stalled.
    let timer = setTimeout(() => {
      timer = setTimeout(() => reader.cancel(), DRAIN_MS / 2);
    }, DRAIN_MS / 2);
    await reading;
    clearTimeout(timer);
    return Buffer.concat(chunks).subarray(-LIMITS.runOutputBytes).toString();
  };
}
