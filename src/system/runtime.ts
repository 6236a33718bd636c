// The folder for what lives only minutes: call records and marks. The hook loads this file, and `node:fs` alone would
// cost it a third of its time, so it keeps to Bun's own file calls.
import { codeOf, failed } from "./errors.ts";
import { peekStat } from "./peek.ts";

export function runtimeDir(): string {
  const { XDG_RUNTIME_DIR: runtime, TMPDIR: temporary } = process.env;
  if (runtime?.startsWith("/")) return `${runtime}/ljos`;
  return `${temporary?.startsWith("/") ? temporary : "/tmp"}/ljos-${process.getuid?.()}`;
}

/**
 * The runtime folder, once it is known to be this user's alone. Anything else is refused, since whoever can write there
 * can name sessions. Gives nothing when it is absent and not to be created.
 */
export async function openRuntimeDir(create: boolean): Promise<string | undefined> {
  const dir = runtimeDir();
  const stat = await peekStat(dir).catch((error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw unusable(dir, `cannot be read (${codeOf(error)})`);
  });
  if (!stat) {
    if (!create) return undefined;
    (await import("node:fs")).mkdirSync(dir, { recursive: true, mode: 0o700 });
    return openRuntimeDir(false);
  }
  if (!stat.isDirectory()) throw unusable(dir, "is not a folder");
  if (stat.uid !== process.getuid?.()) throw unusable(dir, "belongs to another user");
  if (isLink(dir)) throw unusable(dir, "is a symbolic link");
  if (stat.mode & 0o077) (await import("node:fs")).chmodSync(dir, 0o700);
  return dir;
}

/** Bun's own calls have no `lstat`, but entering a folder shows where it really is. */
function isLink(dir: string): boolean {
  const slash = dir.lastIndexOf("/");
  const realPath = (path: string): string => {
    process.chdir(path);
    return process.cwd();
  };
  const back = process.cwd();
  try {
    const parent = realPath(dir.slice(0, slash));
    return realPath(dir) !== (parent === "/" ? "" : parent) + dir.slice(slash);
  } finally {
    process.chdir(back);
  }
}

function unusable(dir: string, why: string): Error {
  return failed(`The runtime folder ${dir} ${why}. Remove it, or set XDG_RUNTIME_DIR to a folder of your own.`);
}
