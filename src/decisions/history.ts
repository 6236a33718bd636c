// The store's closed decisions, as the rule sees them.
import { looksAt } from "../store/ballots.ts";
import {
  type BareBallot,
  ballotsInTime,
  type Closed,
  closedBetween,
  END_OF_TIME,
  firstCorrected,
  lastOutcomeBefore,
} from "../store/outcomes.ts";
import { readAndKeep, type Snapshot, snapshotBy } from "../store/snapshots.ts";
import { EXPERIENCE_FORMAT, Experience } from "../verdict/experience.ts";
import type { NamedCase, Vote, Voter } from "../verdict/types.ts";
import { standing } from "./standing.ts";

/** How many outcomes a verdict may replay. Any more, and it leaves a snapshot for the next. */
const MILESTONE = 50;

/** Whose record a ballot goes on. Where a harness named no model, its default one is meant. */
export function voterOf({ voter, model, harness }: Pick<BareBallot, "voter" | "model" | "harness">): Voter {
  return { voter, model: model ?? (harness && `${harness} default`) };
}

/** A ballot's vote: none for an abstention, or a ballot that is not blind. */
export function voteOf(ballot: BareBallot): Vote | undefined {
  return ballot.blind && ballot.choice !== null ? { ...voterOf(ballot), choice: ballot.choice } : undefined;
}

/** The decisions that were scored, among all that are closed or the latest so many, in the order of closing. */
export function scoredCases(latest?: number): NamedCase[] {
  return closedBetween(-END_OF_TIME, END_OF_TIME, latest).flatMap((closed) => caseOf(closed) ?? []);
}

/** What the outcomes recorded before a time had taught. One corrected since then counts as it stood. */
export function experienceBefore(time = END_OF_TIME): Experience {
  return experienceAt(time, MILESTONE);
}

/** The same after a new outcome, with a snapshot, so that the next verdict has nothing to replay. */
export function updateExperience(): Experience {
  return experienceAt(END_OF_TIME, 1);
}

function experienceAt(time: number, worthKeeping: number): Experience {
  return readAndKeep(EXPERIENCE_FORMAT, () => {
    const until = lastOutcomeBefore(time);
    if (until === undefined) return { result: new Experience(), snapshots: [] };
    const base = usableSnapshot(until, until);
    const experience = new Experience(base?.saved);
    const pending = closedBetween(base?.at ?? -END_OF_TIME, until);
    const snapshots: Snapshot[] = [];
    let unsaved = 0;
    let correctedAt = -END_OF_TIME;
    for (const [index, closed] of pending.entries()) {
      const item = caseOf(closed);
      if (item) experience.learn(item);
      const at = closed.closedAt;
      correctedAt = Math.max(correctedAt, closed.correctedAt);
      // With a later correction in it, or half of one moment's outcomes, this is not how things stood at that time.
      if (++unsaved < MILESTONE || correctedAt > at || pending[index + 1]?.closedAt === at) continue;
      unsaved = 0;
      snapshots.push({ at, saved: experience.save(), lasting: true });
    }
    if (unsaved >= worthKeeping) {
      snapshots.push({ at: until, saved: experience.save(), lasting: false });
    }
    return { result: experience, snapshots };
  });
}

/** The latest snapshot, no later than `latest`, that holds no outcome which was corrected by `until`. */
function usableSnapshot(latest: number, until: number): ReturnType<typeof snapshotBy> {
  const snapshot = snapshotBy(latest, EXPERIENCE_FORMAT);
  const corrected = snapshot && firstCorrected(snapshot.at, until);
  return corrected === undefined ? snapshot : usableSnapshot(corrected - 1, until);
}

/** A closed decision with the votes that its outcome scores; nothing where it is void, or nobody voted. */
export function caseOf(closed: Omit<Closed, "correctedAt">): NamedCase | undefined {
  if (closed.outcome === null) return undefined;
  const votes = standing(ballotsInTime(closed.id, closed.closedAt), looksAt(closed.id)).flatMap(
    (ballot) => voteOf(ballot) ?? [],
  );
  return votes.length > 0 ? { item: closed.id, options: closed.options, votes, truth: closed.outcome } : undefined;
}
