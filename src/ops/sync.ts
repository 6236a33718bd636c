import type { Exchange, ExchangeOptions } from "../exchange/converge.ts";
import { defaultRemote, remoteLabel, remoteTip } from "../exchange/remote.ts";
import { type Caller, forbidPersona } from "../identity/caller.ts";
import { reading } from "../store/database.ts";
import { storeSize, syncedTip } from "../store/synced.ts";
import { badInput } from "../system/errors.ts";
import { findRepository } from "../system/git.ts";

export interface SyncInput extends ExchangeOptions {
  remote?: string;
}

export interface Synced extends Exchange {
  remote: string;
  dryRun: boolean;
}

/** Shares this repository's decisions through a git remote, and takes in the team's. */
export async function sync(caller: Caller, input: SyncInput): Promise<Synced> {
  forbidPersona(caller, "sync the record");
  const [repo, chosen] = await Promise.all([findRepository(), input.remote || defaultRemote().catch((e: Error) => e)]);
  if (!repo) throw badInput(`sync needs a git repository, and ${process.cwd()} is not in one. Run it in your clone.`);
  if (chosen instanceof Error) throw chosen;
  // The store is counted while git waits for the remote.
  const [tip, unchangedTip] = await Promise.all([remoteTip(chosen), tipWithAllOf(repo.gitDir)]);
  const result = { remote: remoteLabel(chosen), dryRun: input.dryRun ?? false };
  if (unchangedTip === (tip ?? "")) {
    return { ...result, received: { records: 0, decisions: 0, ballots: 0 }, sent: [], unreadable: [], repaired: [] };
  }
  const { converge } = await import("../exchange/converge.ts");
  return { ...result, ...(await converge(repo.gitDir, chosen, tip, input)) };
}

/** Where the last sync left the remote, if nothing has been added to the store since. */
async function tipWithAllOf(repo: string): Promise<string | undefined> {
  return reading(() => {
    const last = syncedTip(repo);
    return last && last.size === storeSize() ? last.tip : undefined;
  });
}
