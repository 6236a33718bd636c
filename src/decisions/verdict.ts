import type { Ballot } from "../store/ballots.ts";
import { type Decision, outcomeOf } from "../store/decisions.ts";
import { closingTime, END_OF_TIME } from "../store/outcomes.ts";
import { EXIT, type ExitCode } from "../system/errors.ts";
import type { Score } from "../verdict/types.ts";
import { experienceBefore, voteOf, voterOf } from "./history.ts";
import { type Missing, missingFrom, quorumOf } from "./roster.ts";

export type ShownBallot = Omit<Ballot, "id" | "decision" | "persona" | "at"> & {
  /** In log-odds; 0 for a ballot that backs no option or is not counted. */
  weight: number;
  /** The voter's record on this model, as the verdict knew it. */
  record: Score;
};

/** What `consensus` and `panel` print as JSON. */
export interface Verdict {
  id: string;
  title: string;
  options: string[];
  state: "decided" | "tie" | "no-quorum";
  choice: string | null;
  counts: Record<string, number>;
  /** Of the choice, or of each option in a tie; null without a quorum. */
  probability: number | null;
  calibrated: boolean;
  effectiveVotes: number;
  outcome: string | null;
  quorum: number;
  ballots: ShownBallot[];
  missing: Missing[];
}

/** Settles a decision's standing ballots. They come from `lookAt`, since a verdict shows them. */
export function settle(decision: Decision, ballots: readonly Ballot[]): Verdict {
  const counted = ballots.filter(({ blind }) => blind);
  const voting = counted.filter(({ choice }) => choice !== null);
  const votes = voting.flatMap((ballot) => voteOf(ballot) ?? []);
  // Only what was known at the last counted ballot. After a merge, that ballot can be later than the decision's own outcome.
  const experience = experienceBefore(Math.min(counted.at(-1)?.at ?? 0, closingTime(decision.id) ?? END_OF_TIME));
  const { leaders, probability, weights } = experience.rule.predict(decision.options, votes);
  const quorum = quorumOf(decision);
  const quorate = counted.length >= quorum && votes.length > 0;
  const state = !quorate ? "no-quorum" : leaders.length > 1 ? "tie" : "decided";
  return {
    id: decision.id,
    title: decision.title,
    options: decision.options,
    state,
    choice: state === "decided" ? (leaders[0] ?? null) : null,
    counts: Object.fromEntries(
      decision.options.map((option) => [option, votes.filter(({ choice }) => choice === option).length]),
    ),
    probability: quorate ? probability : null,
    calibrated: quorate && experience.isCalibrated(votes),
    effectiveVotes: experience.overlap.effectiveVotes(votes),
    outcome: outcomeOf(decision.id)?.outcome ?? null,
    quorum,
    ballots: ballots.map((ballot) => {
      const { id: _id, decision: _decision, persona: _persona, at: _at, ...shown } = ballot;
      return { ...shown, weight: weights[voting.indexOf(ballot)] ?? 0, record: experience.rule.score(voterOf(ballot)) };
    }),
    missing: missingFrom(decision, ballots),
  };
}

export interface Gate {
  exit: ExitCode;
  /** Why `--require` was not met. */
  why?: string;
}

/** The exit code of a verdict. With a required option, nothing short of a whole and clean panel for it passes. */
export function gate(decision: Decision, verdict: Verdict, required: string | undefined): Gate {
  const undecided = verdict.state !== "decided";
  if (required === undefined) return { exit: undecided ? EXIT.noVerdict : EXIT.done };
  const failedCheck = verdict.ballots.find(({ check, choice }) => check && choice !== decision.options[0]);
  if (failedCheck) return { exit: EXIT.notRequired, why: `the check ${failedCheck.voter} failed` };
  if (verdict.missing.length > 0 && decision.quorum === null) {
    return { exit: EXIT.noVerdict, why: `no ballot from ${verdict.missing.map(({ voter }) => voter).join(", ")}` };
  }
  if (undecided) return { exit: EXIT.noVerdict, why: verdict.state === "tie" ? "it is a tie" : "there is no quorum" };
  if (verdict.choice !== required) return { exit: EXIT.notRequired, why: `the verdict is ${verdict.choice}` };
  return { exit: EXIT.done };
}
