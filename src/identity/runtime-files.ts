// Reading and sweeping the runtime folder. Other processes write and remove files there at any moment, and a sandbox
// may forbid all writing, so a file that cannot be had counts as absent.
import { existsSync, readdirSync, readFileSync, rmdirSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { type JsonObject, parseObject } from "../system/json.ts";
import { MCP_RECORD_TTL_MS, RECORD_TTL_MS } from "./records.ts";

const SWEEP_EVERY_MS = 60_000;
/** How many files one sweep removes at most, so that no single command pays for a large backlog. */
const SWEEP_BUDGET = 500;

export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const namesIn = (dir: string): string[] => (existsSync(dir) && attempt(() => readdirSync(dir))) || [];

export const contentOf = (path: string): string | undefined => attempt(() => readFileSync(path, "utf8"));

/** Removes a file. Of several processes that try, exactly one is told that it did. */
export const remove = (path: string): boolean => attempt(() => unlinkSync(path) ?? true) ?? false;

export function ageOf(path: string): number {
  return Date.now() - (attempt(() => statSync(path, { throwIfNoEntry: false }))?.mtimeMs ?? 0);
}

/** A record or mark that has not expired and names a conversation. */
export function readFresh(path: string, ttlMs: number): JsonObject | undefined {
  const value = ageOf(path) < ttlMs ? parseObject(contentOf(path) ?? "") : undefined;
  return typeof value?.session === "string" && typeof value.agent === "string" ? value : undefined;
}

/** Removes what has expired. Commands do this now and then, so that the hook never has to. */
export function sweep(dir: string): void {
  const stamp = `${dir}/swept`;
  if (ageOf(stamp) < SWEEP_EVERY_MS) return;
  const under = (kind: string): string[] => namesIn(`${dir}/${kind}`).map((name) => `${dir}/${kind}/${name}`);
  const folders = [...under("calls"), `${dir}/agents`, `${dir}/briefed`, ...under("mcp")];
  let budget = SWEEP_BUDGET;
  for (const folder of folders) {
    const ttl = folder.startsWith(`${dir}/mcp/`) ? MCP_RECORD_TTL_MS : RECORD_TTL_MS;
    const idle = ageOf(folder) >= RECORD_TTL_MS;
    for (const name of namesIn(folder)) {
      if (ageOf(`${folder}/${name}`) >= ttl && remove(`${folder}/${name}`) && --budget <= 0) return;
    }
    // This fails when a hook has just written there, and a hook that comes later makes the folder again.
    if (idle && attempt(() => rmdirSync(folder) ?? true) && --budget <= 0) return;
  }
  attempt(() => writeFileSync(stamp, ""));
}
