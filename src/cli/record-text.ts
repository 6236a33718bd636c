import type { Added } from "../exchange/merge.ts";
import { listed, plural } from "../system/text.ts";

/** "2 decisions, 5 ballots and 6 other records". */
export function describeRecords({ records, decisions, ballots }: Added): string {
  const counts = { decision: decisions, ballot: ballots, "other record": records - decisions - ballots };
  const some = Object.entries(counts).filter(([, count]) => count > 0);
  return listed(some.map(([noun, count]) => plural(count, noun))) || "nothing new";
}
