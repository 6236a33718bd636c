import { plural } from "../system/text.ts";
import type { Verdict } from "./verdict.ts";

/** The verdict in a sentence or two of plain text, for the terminal, MCP and reports alike. */
export function headline({ state, choice, counts, ballots, quorum }: Verdict): string {
  const tally = Object.entries(counts).sort(([, a], [, b]) => b - a);
  const backed = tally.filter(([, count]) => count > 0);
  if (state === "decided")
    return `${choice}, ${(backed.length > 1 ? backed : tally.slice(0, 2)).map(([, n]) => n).join(" to ")}.`;
  if (state === "tie") return `A tie: ${backed.map(([option, count]) => `${option} ${count}`).join(", ")}.`;
  const counted = ballots.filter(({ blind }) => blind).length;
  return counted < quorum
    ? `No quorum: ${plural(counted, "ballot")} of the ${quorum} needed.`
    : "No quorum: all abstained.";
}
