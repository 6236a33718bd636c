// For commands that wait on other processes: a live line of progress, and a Ctrl-C that ends what they started.
import type { Context } from "../ops/context.ts";
import { LjosError } from "../system/errors.ts";
import { oneLine, printable } from "../system/text.ts";
import { isTerminal, print, STDERR, write } from "./terminal.ts";

const SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGTERM: 15 } as const;
const FRAMES = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const ERASE_LINE = "\r\x1b[K";

export async function live<T>(context: Context, work: (context: Context) => Promise<T>): Promise<T> {
  const stopping = new AbortController();
  for (const [name, number] of Object.entries(SIGNALS)) process.on(name, () => stopping.abort(number));

  const onTerminal = isTerminal(STDERR) && process.env.TERM !== "dumb";
  const started = Date.now();
  let line = "";
  let frame = 0;
  const draw = (): void => {
    const text = `${FRAMES[frame++ % FRAMES.length]} ${Math.floor((Date.now() - started) / 1000)} s  ${line}`;
    if (line) write(STDERR, ERASE_LINE + printable(oneLine(text, (process.stderr.columns || 80) - 1)));
  };
  const erase = (): unknown => line && write(STDERR, ERASE_LINE);
  const ticker = onTerminal ? setInterval(draw, 100) : undefined;
  try {
    return await work({
      get caller() {
        return context.caller;
      },
      signal: stopping.signal,
      status(next) {
        if (onTerminal) line = next;
      },
      note(message) {
        erase();
        context.note(message);
      },
    });
  } catch (error) {
    if (!stopping.signal.aborted || !(error instanceof LjosError)) throw error;
    erase();
    print(STDERR, `ljos: ${error.message}`);
    // The shell's convention, by which a script's loop knows to stop too.
    return process.exit(128 + Number(stopping.signal.reason));
  } finally {
    clearInterval(ticker);
    erase();
  }
}
