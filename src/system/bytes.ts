// Bytes from a file descriptor, and text from bytes.
import { readSync } from "node:fs";
import { badInput, codeOf } from "./errors.ts";

/** Decodes UTF-8 and drops a byte order mark, unless told to keep it. Anything else is refused by name. */
export function decodeText(bytes: Uint8Array, source: string, keepBom = false): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: keepBom }).decode(bytes);
  } catch {
    throw badInput(`${source} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}

/** Reads to the end or to a limit, whichever comes first, so that an endless input cannot fill the memory. */
export function readUpTo(fd: number, limit: number): Buffer {
  const bytes = Buffer.allocUnsafe(limit);
  let size = 0;
  for (let count = -1; count !== 0 && size < limit; size += count) {
    count = whenReady(() => readSync(fd, bytes, size, limit - size, null));
  }
  return bytes.subarray(0, size);
}

/** Repeats a read or a write until it goes through: the other end of a pipe may have made it non-blocking. */
export function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      Bun.sleepSync(1);
    }
  }
}
