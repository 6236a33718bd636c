// Merge, commit on top, push. A push that another clone beat is refused by git, and the round starts again.
import { writing } from "../store/database.ts";
import { noteSyncedEntry, noteSyncedTip, storeSize } from "../store/synced.ts";
import type { Added } from "./merge.ts";
import { receive, type Unreadable } from "./receive.ts";
import { fetchTip, keepTip, pushTip, remoteTip } from "./remote.ts";
import { commitLeaving, findLeaving, type Leaving } from "./send.ts";

/** Some clone wins every round, so this many can push at the same moment. */
const MOST_ROUNDS = 200;
/** How often to wait for a ref that is locked and yet does not move. */
const MOST_STALLS = 6;

export interface Exchange {
  received: Added;
  sent: Leaving[];
  unreadable: Unreadable[];
  /** The paths of the malformed files that were replaced or removed. */
  repaired: string[];
}

export interface ExchangeOptions {
  dryRun?: boolean;
  repair?: boolean;
}

export async function converge(
  repo: string,
  remote: string,
  firstTip: string | undefined,
  { dryRun = false, repair = false }: ExchangeOptions,
): Promise<Exchange> {
  const received: Added = { records: 0, decisions: 0, ballots: 0 };
  for (let theirs = firstTip, round = 1, stalls = 0; ; round++) {
    if (theirs) await fetchTip(remote, theirs);
    const { added, held, ...receipt } = receive(repo, theirs, dryRun);
    for (const one of added) for (const key of ["records", "decisions", "ballots"] as const) received[key] += one[key];
    const unreadable = receipt.unreadable.filter(({ newer }) => newer || !repair);
    const repaired = receipt.unreadable.flatMap(({ newer, path }) => (newer || !repair ? [] : path));
    // Taken first, so that a ballot cast from here on makes the next sync look again.
    const size = storeSize();
    const sent = findLeaving(repo, held, new Set(unreadable.map(({ path }) => path)));
    const exchange = { received, sent, unreadable, repaired };
    if (dryRun) return exchange;

    const { tip, entries } = commitLeaving(theirs, sent, repaired);
    const rejection = tip && tip !== theirs ? await pushTip(remote, tip) : undefined;
    const kept = rejection ? theirs : tip;
    if (kept) await keepTip(kept);
    if (!rejection) {
      writing(() => {
        entries.forEach(noteSyncedEntry);
        if (unreadable.length === 0) noteSyncedTip(repo, { tip: tip ?? "", size });
      });
      return exchange;
    }
    await Bun.sleep(Math.random() * Math.min(50 * 2 ** round, 2000));
    const now = await remoteTip(remote);
    stalls = now === theirs ? stalls + 1 : 0;
    if (round === MOST_ROUNDS || stalls > (rejection.locked ? MOST_STALLS : 0)) throw rejection.error;
    theirs = now;
  }
}
