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
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { decodeText } from "./bytes.ts";
import { codeOf, failed, messageOf } from "./errors.ts";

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
