// `ljos hook`. It runs before every matching tool call, so it loads only what the payload calls for, and whatever goes
// wrong in it, it exits 0 and the call goes on.
import { isIdlePayload } from "../harnesses/idle-payload.ts";

// Not among the other limits, since a module that the commands share would be one more to load.
export const HOOK_PAYLOAD_BYTES = 16 * 1024 * 1024;
export const HOOK_WAIT_MS = 1000;

export async function runHook(args: readonly string[]): Promise<never> {
  try {
    const text = await readPayload();
    if (!isIdlePayload(text, args)) await (await import("./answer.ts")).answer(text, args);
  } catch {
    // Nobody is there to tell. `ljos doctor` finds out why a hook keeps no record.
  }
  process.exit(0);
}

/** Standard input. One over the limit is cut off, and so is no payload. */
async function readPayload(): Promise<string> {
  // A flag, since `clearTimeout` alone would add 2% to the memory.
  let reading = true;
  setTimeout(() => reading && process.exit(0), HOOK_WAIT_MS);
  const text = await Bun.stdin.slice(0, HOOK_PAYLOAD_BYTES).text();
  // The rest of a huge one is read too, so that the harness's write does not fail. A letter is three bytes at most.
  if (text.length * 3 >= HOOK_PAYLOAD_BYTES) for await (const _ of Bun.stdin.stream());
  reading = false;
  return text;
}
