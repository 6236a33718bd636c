// Whether the ljos that a harness would start is this one.
import { realpathSync } from "node:fs";
import { version } from "../../package.json";
import { runProgram } from "../system/spawn.ts";
import type { StatusRow } from "../system/status.ts";
import { shellQuote } from "../system/text.ts";

const TIMEOUT_MS = 10_000;

export async function isThisBinary(program: string): Promise<boolean> {
  const path = Bun.which(program);
  if (path === null) return false;
  if (realpathSync(path) === realpathSync(process.execPath)) return true;
  // Some package managers put a script in between. All that it can be asked is its version.
  if ((await Bun.file(path).slice(0, 2).text()) !== "#!") return false;
  return (await runProgram([path, "--version"], { timeoutMs: TIMEOUT_MS })).stdout.trim() === version;
}

/** Definitions and allow rules say plain `ljos`, since a harness asks again about any other spelling. */
export async function pathRow(): Promise<StatusRow> {
  const found = Bun.which("ljos");
  if (await isThisBinary("ljos")) return { status: "ok", name: "path", detail: `\`ljos\` is ${found}` };
  const problem = found ? `\`ljos\` on PATH is ${found}, not this binary` : "`ljos` is not on PATH";
  const fix = `Link it into a folder ${found ? "that comes earlier" : "on PATH"}`;
  const link = `ln -s ${shellQuote(process.execPath)} ~/.local/bin/ljos`;
  return { status: "warn", name: "path", detail: `${problem}, and personas call it by that name. ${fix}: ${link}` };
}
