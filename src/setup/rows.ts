// The status rows that several set-up commands share.
import { existsSync, realpathSync } from "node:fs";
import { messageOf } from "../system/errors.ts";
import { asObject } from "../system/json.ts";
import { shortPath } from "../system/paths.ts";
import type { StatusRow } from "../system/status.ts";
import { plural, shellQuote } from "../system/text.ts";
import type { Target } from "./definitions.ts";
import { openSettings, type Plan } from "./plan.ts";
import { readReceipt } from "./receipt.ts";

/** A step's rows or, when it fails, a `no` row, so that the other steps still run. */
export async function rowsOf(name: string, step: () => StatusRow[] | Promise<StatusRow[]>): Promise<StatusRow[]> {
  try {
    return await step();
  } catch (error) {
    return [{ status: "no", name, detail: messageOf(error) }];
  }
}

export function agentsDetail({ target, taken }: Plan, personas: number): string {
  return `${plural(personas - taken.filter(({ part }) => part === "agents").length, "agent")} in ${target.agentsDir}`;
}

export function takenRows({ target, taken }: Plan): StatusRow[] {
  return taken.map(({ path }) => ({
    status: "warn",
    name: target.name,
    detail: `${shortPath(path)} is not ljos's, and was left alone. Delete it to get the one that ljos writes.`,
  }));
}

/** What in the user's own settings would keep a persona from voting. */
export function obstacleRows({ name, installation }: Target): StatusRow[] {
  const files = installation?.settings() ?? [];
  const obstacles = installation?.obstacles?.((path) => {
    const file = files.find((one) => one.path === path);
    return asObject(file && openSettings(file, readReceipt(name)).get([]));
  });
  return (obstacles ?? []).map((row) => ({ ...row, name: `${name} ${row.name}` }));
}

/** Whether a command word starts this very binary. */
export function isThisBinary(program: string): boolean {
  const path = Bun.which(program);
  return path !== null && existsSync(path) && realpathSync(path) === realpathSync(process.execPath);
}

/** Definitions and allow rules say plain `ljos`, since a harness asks again about any other spelling. */
export function pathRow(): StatusRow {
  const found = Bun.which("ljos");
  if (isThisBinary("ljos")) return { status: "ok", name: "path", detail: `\`ljos\` is ${found}` };
  const problem = found ? `\`ljos\` on PATH is ${found}, not this binary` : "`ljos` is not on PATH";
  const link = `ln -sf ${shellQuote(process.execPath)} ${found ? shellQuote(found) : "~/.local/bin/ljos"}`;
  return { status: "warn", name: "path", detail: `${problem}, and personas call it by that name. Link it: ${link}` };
}
