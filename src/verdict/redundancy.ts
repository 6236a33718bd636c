import { CALIBRATED_AFTER, mean } from "./accuracy.ts";
import { type Replayed, replay } from "./replay.ts";
import { Rule } from "./rule.ts";
import { type Case, type Voter, voterKey } from "./types.ts";

/** A panel may lose this much accuracy, and this much log score a question, and be as good. */
const NEGLIGIBLE = 0.01;

/**
 * A voter without whom the cases replay as well. It is never more than one, the least accurate: of two copies either
 * can go, but not both. Only the listed voters count as its stand-ins, since the others may have left.
 */
export function addsNothing<Member extends Voter>(
  cases: readonly Case[],
  panel: readonly Member[],
  mayGo: (member: Member) => boolean = () => true,
): Member | undefined {
  const among = (members: readonly Member[]): Case[] => {
    const keys = new Set(members.map(voterKey));
    return cases.map((item) => ({ ...item, votes: item.votes.filter((vote) => keys.has(voterKey(vote))) }));
  };
  const whole = among(panel);
  const rule = new Rule();
  const withAll = [...replay(rule, whole)];
  const accuracy = (member: Member): number => rule.score(member).right / rule.score(member).ballots;

  return panel
    .filter((member) => mayGo(member) && rule.score(member).ballots >= CALIBRATED_AFTER)
    .sort((a, b) => accuracy(a) - accuracy(b))
    .find((member) => {
      const sat = whole.map((item) => item.votes.some((vote) => voterKey(vote) === voterKey(member)));
      const without = [...replay(new Rule(), among(panel.filter((other) => other !== member)))];
      const average = (results: Replayed[], figure: "credit" | "loss"): number =>
        mean(results.filter((_, index) => sat[index]).map((result) => result[figure]));
      return (
        average(withAll, "credit") - average(without, "credit") <= NEGLIGIBLE &&
        average(without, "loss") - average(withAll, "loss") <= NEGLIGIBLE
      );
    });
}
