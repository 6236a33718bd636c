import type { Voice } from "../identity/caller.ts";
import type { Decision } from "../store/decisions.ts";
import { absencesOf, rosterOf } from "../store/seats.ts";
import { hasCast } from "./standing.ts";

export interface Missing {
  voter: string;
  reason: string;
}

/** The personas on the roster that have no ballot, each with the last that is known of it. */
export function missingFrom(decision: Decision, ballots: readonly Voice[]): Missing[] {
  const absent = rosterOf(decision.id).filter((persona) => !hasCast(ballots, persona));
  const reasons = absent.length > 0 ? absencesOf(decision.id) : undefined;
  return absent.map((voter) => ({ voter, reason: reasons?.get(voter) ?? "has not cast" }));
}

/** How many counted ballots a verdict needs. An abstention is one: its voter was there. */
export function quorumOf(decision: Decision): number {
  return decision.quorum ?? Math.floor(rosterOf(decision.id).length / 2) + 1;
}
