// The one place where a ballot is cast, whether it comes from a subagent, a pane or a headless run.
import type { Caller } from "../identity/caller.ts";
import { login } from "../identity/identify.ts";
import {
  type Ballot,
  insertBallot,
  insertWithdrawal,
  looksAt,
  nextTime,
  unwithdrawnBallots,
} from "../store/ballots.ts";
import { randomId, writing } from "../store/database.ts";
import type { Decision } from "../store/decisions.ts";
import { badInput, refused } from "../system/errors.ts";
import { LIMITS, within } from "../system/limits.ts";
import { findOption, requireOpen } from "./lookup.ts";
import { sameVoice } from "./standing.ts";

export type Voter = Pick<Caller, "session" | "persona" | "evidence" | "harness" | "model">;

export interface Answer {
  /** Null abstains. */
  choice: string | null;
  why: string;
  confidence?: number;
}

export type RunFacts = Partial<Pick<Ballot, "check" | "seconds" | "tokens" | "cost">>;

/** The answer with its option spelled as filed. Refuses one that no ballot could hold. */
export function checkAnswer(decision: Decision, { choice, why, confidence }: Answer): Answer {
  const option = choice === null ? null : findOption(decision, choice);
  if (!why.trim()) throw badInput("A ballot needs a reason. Say why in --why.");
  if (confidence !== undefined && !(confidence >= 0 && confidence <= 1)) {
    throw badInput(`A confidence runs from 0 to 1, such as 0.8; ${confidence} is outside that.`);
  }
  return { choice: option, why: within(LIMITS.textBytes, "The reason", why).toWellFormed(), confidence };
}

export function castBallot(decision: Decision, voter: Voter, answer: Answer, facts: RunFacts = {}): Ballot {
  const { choice, why, confidence = null } = checkAnswer(decision, answer);
  const { session, persona, evidence, harness, model } = voter;
  const { check = false, seconds = null, tokens = null, cost = null } = facts;
  return writing(() => {
    requireOpen(decision);
    const earlier = unwithdrawnBallots(decision.id).find((ballot) => sameVoice(ballot, voter));
    if (earlier) {
      const who = earlier.session === session ? `This session has` : `${persona} has`;
      throw refused(`${who} already cast a ballot on ${decision.id}, and it stands. There is nothing more to do.`);
    }
    const ballot: Ballot = {
      id: randomId(),
      decision: decision.id,
      voter: persona ?? harness ?? login(),
      ...{ persona, session, evidence, harness, model, choice, why, confidence, check, seconds, tokens, cost },
      blind: !looksAt(decision.id).some((look) => sameVoice(look, voter)),
      at: nextTime(decision.id),
    };
    insertBallot(ballot);
    return ballot;
  });
}

/** Takes back this session's own ballot. */
export function withdrawBallot(decision: Decision, { session }: Voter): Ballot {
  return writing(() => {
    requireOpen(decision);
    const own = unwithdrawnBallots(decision.id).filter((ballot) => ballot.session === session);
    if (!own[0])
      throw refused(`This session has no ballot on ${decision.id}. Only the session that cast one can withdraw it.`);
    for (const ballot of own) insertWithdrawal(ballot, Date.now());
    return own[0];
  });
}
