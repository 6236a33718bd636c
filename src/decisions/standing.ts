// Which ballots stand. Casting checks the same rules, but stores that were merged never saw each other's ballots.
import type { Voice } from "../identity/caller.ts";
import { type Ballot, looksAt, unwithdrawnBallots } from "../store/ballots.ts";

export const sameVoice = (a: Voice, b: Voice): boolean =>
  a.session === b.session || (a.persona !== null && a.persona === b.persona);

/** A decision's ballots, earliest first: one for each session and each persona. Only the blind ones count. */
export function standingBallots(decision: string): Ballot[] {
  return standing(unwithdrawnBallots(decision), looksAt(decision));
}

/** The same for ballots that are already in hand, earliest first, with their decision's looks. */
export function standing<T extends Voice & { at: number; blind: boolean }>(
  ballots: readonly T[],
  looks: readonly (Voice & { at: number })[],
): T[] {
  const sessions = new Set<string>();
  const personas = new Set<string>();
  return ballots.flatMap((ballot) => {
    if (sessions.has(ballot.session) || (ballot.persona !== null && personas.has(ballot.persona))) return [];
    sessions.add(ballot.session);
    if (ballot.persona !== null) personas.add(ballot.persona);
    const looked = looks.some((look) => look.at < ballot.at && sameVoice(look, ballot));
    return [looked ? { ...ballot, blind: false } : ballot];
  });
}

export const hasCast = (ballots: readonly Voice[], persona: string): boolean =>
  ballots.some((ballot) => ballot.persona === persona);
