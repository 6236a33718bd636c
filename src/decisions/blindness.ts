// The one gate through which ballots are shown.
import { type Caller, requireCertain, sameLineAs, type Voice } from "../identity/caller.ts";
import { type Ballot, insertLook, looksAt, nextTime, votersOn } from "../store/ballots.ts";
import { reading, writing } from "../store/database.ts";
import { type Decision, listDecisions, outcomeOf } from "../store/decisions.ts";
import { refused } from "../system/errors.ts";
import { hasCast, standingBallots } from "./standing.ts";

/**
 * A decision's standing ballots, for this caller to see. A persona that has not cast is refused. For anyone else the
 * look is on disk before the ballots are returned, so that a ballot which they cast later is known not to be blind.
 */
export function lookAt(caller: Caller, decision: Decision): Ballot[] {
  return afterLooking(() => {
    const ballots = standingBallots(decision.id);
    if (outcomeOf(decision.id)) return { looks: [], show: () => ballots };
    requireUnsealed(caller, decision, ballots);
    return { looks: newLooks(caller, decision, ballots), show: () => ballots };
  });
}

/**
 * A look at every open decision at once, withdrawn ballots included. `show` reads the store just as it was looked at,
 * and must leave out the ballots of the decisions that it is given.
 */
export function lookAtAll<T>(caller: Caller, show: (sealed: Decision[]) => T): T {
  return afterLooking(() => {
    const sealed: Decision[] = [];
    const looks = listDecisions({ open: true }).flatMap((decision) => {
      requireCertain(caller);
      if (!sealedFrom(caller, decision, standingBallots(decision.id))) {
        return newLooks(caller, decision, votersOn(decision.id));
      }
      sealed.push(decision);
      return [];
    });
    return { looks, show: () => show(sealed) };
  });
}

type NewLook = Voice & { decision: string };

function newLooks(caller: Caller, { id }: Decision, ballots: readonly Voice[]): NewLook[] {
  const looks = looksAt(id);
  return [caller, ...caller.rivals]
    .map(({ session, persona }) => ({ decision: id, session, persona }))
    .filter(
      ({ session, persona }) =>
        ballots.some((ballot) => ballot.session !== session) &&
        !looks.some((look) => look.session === session && look.persona === persona),
    );
}

/** Takes the write lock only when there is a look to record. */
function afterLooking<T>(review: () => { looks: NewLook[]; show(): T }): T {
  const seen = reading(() => {
    const { looks, show } = review();
    return looks.length === 0 ? { shown: show() } : undefined;
  });
  if (seen) return seen.shown;
  return writing(() => {
    const { looks, show } = review();
    for (const { decision, ...voice } of looks) insertLook(decision, { ...voice, at: nextTime(decision) });
    return show();
  });
}

/** The persona, if any, that this caller is or may be and from which a decision's ballots are still sealed. */
function sealedFrom(caller: Caller, decision: Decision, ballots: readonly Voice[]): Voice | undefined {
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
