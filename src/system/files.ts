import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { badInput, codeOf, failed, messageOf } from "./errors.ts";

/** Decodes UTF-8 and drops a byte order mark, unless told to keep it. Anything else is refused by name. */
export function decodeText(bytes: Uint8Array, source: string, keepBom = false): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: keepBom }).decode(bytes);
  } catch {
    throw badInput(`${source} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
}

/** A text file's contents, or nothing when there is no such file. */
export function readText(path: string, keepBom = false): string | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw failed(`Cannot read ${path}: ${messageOf(error)}`);
  }
  return decodeText(bytes, path, keepBom);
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

/** The names in a folder, or none when there is no such folder. */
export function listDir(path: string): string[] {
  try {
    return readdirSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return [];
    throw failed(`Cannot list ${path}: ${messageOf(error)}`);
  }
}

/** Replaces a file in one step, so that a crash leaves it wholly old or wholly new. Keeps links, mode and owner. */
export function writeAtomic(path: string, text: string, newFileMode = 0o644): void {
  let temporary: string | undefined;
  try {
    const target = followLinks(path);
    mkdirSync(dirname(target), { recursive: true });
    const old = statSync(target, { throwIfNoEntry: false });
    temporary = `${target}.${crypto.randomUUID().slice(0, 8)}.tmp`;
    const fd = openSync(temporary, "wx", old ? 0o600 : newFileMode);
    try {
      writeFileSync(fd, text);
      if (old && process.getuid?.() === 0) fchownSync(fd, old.uid, old.gid);
      if (old) fchmodSync(fd, old.mode);
      fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw failed(`Cannot write ${path}: ${messageOf(error)}. Nothing in it was changed.`);
  }
}

/** Where a path leads, even when the last link points at a file that is not there yet. */
function followLinks(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  if (!lstatSync(path, { throwIfNoEntry: false })) return path;
  return followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path)));
}
