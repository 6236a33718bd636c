import type { Ballot } from "../store/ballots.ts";
import { type Decision, outcomeOf } from "../store/decisions.ts";
import { EXIT, type ExitCode } from "../system/errors.ts";
import { type Missing, missingFrom, quorumOf } from "./roster.ts";

export type ShownBallot = Omit<Ballot, "id" | "decision" | "persona" | "at"> & { weight: number };

/** What `consensus` and `panel` print as JSON. */
export interface Verdict {
  id: string;
  title: string;
  options: string[];
  state: "decided" | "tie" | "no-quorum";
  choice: string | null;
  counts: Record<string, number>;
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
  const counts = decision.options.map((option) => [option, counted.filter((b) => b.choice === option).length] as const);
  const most = Math.max(...counts.map(([, count]) => count));
  const leaders = counts.filter(([, count]) => count === most);
  const quorum = quorumOf(decision);
  const state = counted.length < quorum || most === 0 ? "no-quorum" : leaders.length > 1 ? "tie" : "decided";
  return {
    id: decision.id,
    title: decision.title,
    options: decision.options,
    state,
    choice: state === "decided" ? (leaders[0]?.[0] ?? null) : null,
    counts: Object.fromEntries(counts),
    probability: null,
    calibrated: false,
    effectiveVotes: counted.filter(({ choice }) => choice !== null).length,
    outcome: outcomeOf(decision.id)?.outcome ?? null,
    quorum,
    ballots: ballots.map(({ id: _id, decision: _decision, persona: _persona, at: _at, ...shown }) => ({
      ...shown,
      weight: shown.blind && shown.choice !== null ? 1 : 0,
    })),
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
