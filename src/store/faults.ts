import { statSync } from "node:fs";
import { codeOf, failed, LjosError, messageOf } from "../system/errors.ts";
import { dataDir } from "../system/paths.ts";

/**
 * Any error as one that names its cause and the next step. `mcpTool` is the tool that does the same as the command that
 * failed, which is the way out of a sandbox.
 */
export function explain(error: unknown, mcpTool?: string): LjosError {
  if (error instanceof LjosError) return error;
  const said = messageOf(error);
  const store = `The store ${dataDir()}/ljos.db`;
  const kind = /^SQLITE_([A-Z]+)/.exec(codeOf(error))?.[1];
  if (kind === "BUSY" || kind === "LOCKED") {
    return failed(`${store} is locked by another process. Nothing was written. Try again when it has finished.`);
  }
  if (kind === "FULL" || kind === "IOERR") {
    return failed(
      `${store} could not be written (${said}). Nothing was changed. If the disk is full, free some space.`,
    );
  }
  if (kind === "CORRUPT" || kind === "NOTADB") {
    return failed(
      `${store} is damaged (${said}), and was left as it is. Restore it from a backup, or move it away and ` +
        "run `ljos import` or `ljos sync`.",
    );
  }
  if (kind === "CANTOPEN" && isObstructed()) {
    return failed(
      `${store} cannot be opened: it must be a file, in a folder. Move away what stands in the place of either.`,
    );
  }
  if (kind === "READONLY" || kind === "CANTOPEN" || kind === "PERM") {
    const tool = mcpTool ? `call the MCP tool ${mcpTool} instead, which runs outside it` : "run this outside it";
    return failed(
      `${store} is read-only here (${said}), so nothing was recorded. A harness's sandbox does this: ${tool}. ` +
        "Otherwise check the permissions of the file and its folder.",
    );
  }
  return failed(said);
}

function isObstructed(): boolean {
  try {
    return statSync(`${dataDir()}/ljos.db`).isDirectory();
  } catch (error) {
    return codeOf(error) === "ENOTDIR";
  }
}
