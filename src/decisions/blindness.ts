// The one gate through which ballots are shown.
import { type Caller, requireCertain, sameLineAs, type Voice } from "../identity/caller.ts";
import { type Ballot, insertLook, looksAt, nextTime } from "../store/ballots.ts";
import { reading, writing } from "../store/database.ts";
import { type Decision, outcomeOf } from "../store/decisions.ts";
import { refused } from "../system/errors.ts";
import { hasCast, standingBallots } from "./standing.ts";

/**
 * A decision's standing ballots, for this caller to see. A persona that has not cast is refused. For anyone else the
 * look is on disk before the ballots are returned, so that a ballot which they cast later is known not to be blind.
 */
export function lookAt(caller: Caller, decision: Decision): Ballot[] {
  const review = (): { ballots: Ballot[]; unrecorded: Voice[] } => {
    const ballots = standingBallots(decision.id);
    if (outcomeOf(decision.id)) return { ballots, unrecorded: [] };
    requireUnsealed(caller, decision, ballots);
    const looks = looksAt(decision.id);
    const unrecorded = [caller, ...caller.rivals].filter(
      ({ session, persona }) =>
        ballots.some((ballot) => ballot.session !== session) &&
        !looks.some((look) => look.session === session && look.persona === persona),
    );
    return { ballots, unrecorded };
  };
  const seen = reading(review);
  if (seen.unrecorded.length === 0) return seen.ballots;
  return writing(() => {
    const { ballots, unrecorded } = review();
    for (const { session, persona } of unrecorded)
      insertLook(decision.id, { session, persona, at: nextTime(decision.id) });
    return ballots;
  });
}

/** The persona, if any, that this caller is or may be and from which a decision's ballots are still sealed. */
export function sealedFrom(caller: Caller, decision: Decision, ballots: readonly Voice[]): Voice | undefined {
  const uncast = [caller, ...caller.rivals].find(({ persona }) => persona !== null && !hasCast(ballots, persona));
  return uncast && !outcomeOf(decision.id) ? uncast : undefined;
}

export function requireUnsealed(caller: Caller, decision: Decision, ballots: readonly Voice[]): void {
  if (!outcomeOf(decision.id)) requireCertain(caller);
  const uncast = sealedFrom(caller, decision, ballots);
  if (!uncast) return;
  const sealed = `The ballots on ${decision.id} are sealed from ${uncast.persona} until it has cast its own`;
  throw refused(
    uncast === caller
      ? `${sealed}. Read \`ljos brief ${uncast.persona} ${decision.id}\`, and vote first.`
      : `${sealed}, and ${sameLineAs(uncast)}`,
  );
}
