// A temporary file between the store and a pipe, so that the store is never locked while the pipe's other end waits.
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { whenReady } from "../system/bytes.ts";
import { failed, messageOf } from "../system/errors.ts";

const CHUNK_BYTES = 256 * 1024;

/** An open file's bytes, from a position or else from where it stands. */
export function* chunksOf(fd: number, from: number | null = null): Generator<Buffer> {
  for (let position = from; ; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const size = whenReady(() => readSync(fd, chunk, 0, CHUNK_BYTES, position));
    if (size === 0) return;
    if (position !== null) position += size;
    yield chunk.subarray(0, size);
  }
}

/** Takes in all the pieces now, and gives their bytes back as they are asked for. */
export function spool(pieces: Iterable<string | Uint8Array>): Iterable<Buffer> {
  const path = `${tmpdir()}/ljos-${crypto.randomUUID()}`;
  const fd = orExplain(() => openSync(path, "wx+", 0o600));
  // Without a name, it cannot be read by a persona or outlive a crash.
  unlinkSync(path);
  let waiting: Uint8Array[] = [];
  let size = 0;
  const flush = (): void => {
    orExplain(() => writeFileSync(fd, Buffer.concat(waiting)));
    [waiting, size] = [[], 0];
  };
  for (const piece of pieces) {
    waiting.push(typeof piece === "string" ? Buffer.from(piece) : piece);
    size += piece.length;
    if (size >= CHUNK_BYTES) flush();
  }
  flush();
  return (function* () {
    yield* chunksOf(fd, 0);
    closeSync(fd);
  })();
}

function orExplain<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw failed(
      `Cannot write a temporary file in ${tmpdir()} (${messageOf(error)}). Nothing was changed. ` +
        "Free some space there, or set TMPDIR to another folder.",
    );
  }
}
