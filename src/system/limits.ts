import { badInput } from "./errors.ts";

const KiB = 1024;
const MiB = 1024 * KiB;

export const LIMITS = {
  /** A decision's body, attachments and diff together; also a task. */
  materialBytes: 4 * MiB,
  /** A reason, a view or a reply. */
  textBytes: 64 * KiB,
  lessonBytes: 2 * KiB,
  /** The lessons that open one brief. */
  briefedLessonsBytes: 4 * KiB,
  options: 64,
  personas: 64,
  shellNesting: 16,
  runOutputBytes: 16 * MiB,
} as const;

export function formatBytes(bytes: number): string {
  if (bytes < KiB) return `${bytes} bytes`;
  const [size, unit] = bytes < MiB ? [bytes / KiB, "KiB"] : [bytes / MiB, "MiB"];
  return `${Number(size.toFixed(1))} ${unit}`;
}

export function tooLarge(what: string, limit: number): Error {
  return badInput(`${what} is over the limit of ${formatBytes(limit)}. Shorten it and try again.`);
}

/** Returns the text, or refuses it when it is over the limit. */
export function within(limit: number, what: string, text: string): string {
  if (Buffer.byteLength(text) > limit) throw tooLarge(what, limit);
  return text;
}
