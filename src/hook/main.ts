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

/** Standard input; empty when it is too large. What has arrived when the time is up is all there is. */
async function readPayload(): Promise<string> {
  const reader = Bun.stdin.stream().getReader();
  setTimeout(() => reader.cancel(), HOOK_WAIT_MS);
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    // Reading goes on past the limit, so that the harness's write does not fail.
    text = size > HOOK_PAYLOAD_BYTES ? "" : text + decoder.decode(read.value, { stream: true });
  }
  return text;
}
