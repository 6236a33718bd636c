import { type Decision, type Part, partsOf } from "../store/decisions.ts";

/**
 * A decision's material. One that came by `sync` without `--share` has none in the store; where all of it was a diff,
 * this clone may be able to give it again. Otherwise there are fewer parts than it was filed with.
 */
export async function partsAtHand({ id, parts, diff }: Decision): Promise<Part[]> {
  const stored = partsOf(id);
  if (stored.length >= parts || !diff) return stored;
  const retaken = await (await import("./diff.ts")).retakeDiff(diff);
  return retaken.length === parts ? retaken : stored;
}
