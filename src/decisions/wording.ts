// A verdict in plain sentences, for the terminal, MCP and reports alike.
import { listed, oneLine, percent, plural } from "../system/text.ts";
import { voterOf } from "./history.ts";
import type { ShownBallot, Verdict } from "./verdict.ts";

const NUMBERS = ["three", "four", "five", "six", "seven", "eight", "nine"];
const NAMES_SHOWN = 4;

/** The result, why the weights overruled the count if they did, what the panel is worth, and how sure it is. */
export function headline(verdict: Verdict): string {
  if (verdict.state === "no-quorum") return noQuorum(verdict);
  const votes = verdict.ballots.filter(({ blind, choice }) => blind && choice !== null);
  const { choice, calibrated, probability } = verdict;
  const sure = choice !== null && calibrated && probability !== null;
  return [
    result(verdict, votes),
    worth(verdict, votes),
    // Neither end of the scale is ever earned.
    sure &&
      `On this panel's record, ${choice} is ${percent(Math.min(0.99, Math.max(0.01, probability)))} likely to be right.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function noQuorum({ ballots, quorum }: Verdict): string {
  const counted = ballots.filter(({ blind }) => blind).length;
  return counted < quorum
    ? `No quorum: ${plural(counted, "ballot")} of the ${quorum} needed.`
    : "No quorum: all abstained.";
}

function result({ choice, counts }: Verdict, votes: readonly ShownBallot[]): string {
  const backed = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .sort(([, a], [, b]) => b - a);
  if (choice === null) return `A tie: ${backed.map(([option, count]) => `${option} ${count}`).join(", ")}.`;
  const own = counts[choice] ?? 0;
  const rivals = backed.filter(([option]) => option !== choice);
  const [rival, most] = rivals[0] ?? ["", 0];
  if (own > most) return `${choice}, ${own} to ${rivals.map(([, count]) => count).join(" to ") || 0}.`;

  const opening =
    own === most
      ? `${choice}: the count was level at ${own} to ${most}, and the weights break the tie.`
      : `${choice}, against a count of ${most} to ${own} for ${rival}: the weights overrule it.`;
  const [winners = [], losers = []] = [choice, rival].map((option) => votes.filter((vote) => vote.choice === option));
  const why =
    weightOf(winners) > weightOf(losers)
      ? `On past outcomes, ${records(winners)} ${winners.length === 1 ? "outweighs" : "outweigh"} ${records(losers)}.`
      : `On past outcomes, ${choice} was right more often than the ballots for it suggested.`;
  return `${opening} ${why}`;
}

const weightOf = (votes: readonly ShownBallot[]): number => votes.reduce((sum, { weight }) => sum + weight, 0);

function records(votes: readonly ShownBallot[]): string {
  const named = votes
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, NAMES_SHOWN)
    .map(
      ({ voter, record }) =>
        `${voter} (${record.ballots ? `${record.right} of ${record.ballots} right` : "no record"})`,
    );
  return listed(votes.length > NAMES_SHOWN ? [...named, plural(votes.length - NAMES_SHOWN, "other")] : named);
}

function worth({ effectiveVotes }: Verdict, votes: readonly ShownBallot[]): string | undefined {
  const [first, second] = votes;
  if (!first || !second) return undefined;
  const figure = `this is worth about ${effectiveVotes.toFixed(1)} independent votes.`;
  const all = votes.length === 2 ? "Both" : `All ${NUMBERS[votes.length - 3] ?? votes.length}`;
  const models = new Set(votes.map((vote) => voterOf(vote).model));
  // From about here on, what was measured counts for more than the models' names.
  if (votes.every(({ record }) => record.ballots >= 10)) {
    const oneModel = models.size === 1 && first.model !== null ? `${all} ran on one model. ` : "";
    return `${oneModel}Going by how often they have erred together, ${figure}`;
  }
  if (models.has(null)) return `Reviewers tend to err together, so ${figure}`;
  if (models.size > 1) return `They ran on ${models.size} models, and even different models err together, so ${figure}`;
  if (first.model !== null) return `${all} ran on one model, so ${figure}`;
  return `${all} ran in ${oneLine(first.harness ?? "")}, presumably on one model, so ${figure}`;
}
