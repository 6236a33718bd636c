import { fstatSync, openSync } from "node:fs";
import { BadLine } from "../exchange/format.ts";
import { type Added, mergeRecords } from "../exchange/merge.ts";
import { chunksOf, spool } from "../exchange/spool.ts";
import { type Caller, forbidPersona } from "../identity/caller.ts";
import { writing } from "../store/database.ts";
import { badInput, codeOf, messageOf } from "../system/errors.ts";

/** Adds what an export holds and this store lacks. `-` is stdin. */
export function importRecord(caller: Caller, path: string): Added {
  forbidPersona(caller, "import a record");
  const fd = path === "-" ? 0 : open(path);
  const source = path === "-" ? "stdin" : path;
  const stat = fstatSync(fd);
  if (stat.isDirectory()) throw badInput(`${source} is a folder. Name a file that \`ljos export\` wrote.`);
  // A device is read as it comes, since one that never ends would fill the spool.
  const chunks = stat.isFIFO() || stat.isSocket() ? spool(chunksOf(fd)) : chunksOf(fd);
  if (process.getBuiltinModule("node:tty").isatty(fd)) {
    throw badInput("Nothing is piped in. Name a file, or run `ljos import - < FILE`.");
  }
  try {
    return writing(() => mergeRecords(chunks));
  } catch (error) {
    if (!(error instanceof BadLine)) throw error;
    const next = error.newer ? "" : " Correct it or export again.";
    throw badInput(`${source}, ${error.message}. Nothing was imported.${next}`);
  }
}

function open(path: string): number {
  try {
    return openSync(path, "r");
  } catch (error) {
    throw badInput(
      codeOf(error) === "ENOENT"
        ? `There is no file ${path}. Check the path.`
        : `Cannot read ${path}: ${messageOf(error)}`,
    );
  }
}
