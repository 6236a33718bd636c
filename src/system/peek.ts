// Small reads that the hook and the commands share. The hook cannot afford to load `node:fs`, so it goes through Bun's
// thread pool. A command has it loaded anyway, and is quicker without the threads.
import type { readFileSync, Stats, statSync } from "node:fs";

interface SyncCalls {
  readFileSync: typeof readFileSync;
  statSync: typeof statSync;
}

let direct: SyncCalls | undefined;

export function peekWith(calls: SyncCalls): void {
  direct = calls;
}

export const peekText = async (path: string): Promise<string> =>
  direct ? direct.readFileSync(path, "utf8") : Bun.file(path).text();

export const peekStat = async (path: string): Promise<Stats> =>
  direct ? direct.statSync(path) : Bun.file(path).stat();
