// What a report is about, and the words that both formats use for it.
import { dissentFirst, type Stance, stanceOf } from "../decisions/stance.ts";
import type { ShownBallot, Verdict } from "../decisions/verdict.ts";
import { headline } from "../decisions/wording.ts";
import type { Decision, Part } from "../store/decisions.ts";
import { listed, oneLine } from "../system/text.ts";

export interface Subject {
  decision: Decision;
  verdict: Verdict;
  parts: readonly Part[];
  closed: boolean;
  supersededBy: string | undefined;
}

export interface Group {
  stance: Stance;
  heading: string;
  ballots: ShownBallot[];
}

export const NAME_LENGTH = 80;

export const day = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** The headline's first sentence, and the rest of it. */
export function resultOf(verdict: Verdict): { result: string; rest: string } {
  const [result = "", ...rest] = headline(verdict).split(/(?<=\.) (?=[A-Z])/);
  return { result, rest: rest.join(" ") };
}

/** The ballots under their headings, dissent first. */
export function groupsOf(verdict: Verdict, ballots: readonly ShownBallot[] = dissentFirst(verdict)): Group[] {
  const headings: Record<Stance, string> = {
    dissent: "Dissent",
    vote: verdict.choice === null ? "Ballots" : `For ${oneLine(verdict.choice, NAME_LENGTH)}`,
    abstention: "Abstained",
    uncounted: "Not counted: cast after seeing another ballot",
  };
  const groups = Map.groupBy(ballots, (ballot) => stanceOf(ballot, verdict));
  return [...groups].map(([stance, own]) => ({ stance, heading: headings[stance], ballots: own }));
}

/** What a reader must know beside the verdict. */
export function noticesOf({ verdict, closed, supersededBy }: Subject): string[] {
  const failed = verdict.ballots.filter(({ check, choice }) => check && choice !== verdict.options[0]);
  const names = (some: readonly { voter: string }[]): string => oneLine(listed(some.map(({ voter }) => voter)), 300);
  return [
    failed.length > 0 && `The ${failed.length > 1 ? "checks" : "check"} ${names(failed)} failed.`,
    verdict.missing.length > 0 && `No ballot from ${names(verdict.missing)}.`,
    supersededBy !== undefined && `Superseded by ${supersededBy}.`,
    closed &&
      (verdict.outcome === null
        ? "Closed as void: it scores nobody."
        : `Closed: the right answer was ${oneLine(verdict.outcome, NAME_LENGTH)}.`),
  ].filter((notice) => notice !== false);
}

/** When and where it was filed, and the size of its change. */
export function originOf({ decision, parts }: Subject): string[] {
  const { at, branch, commit, diff } = decision;
  const place = [branch, commit?.slice(0, 7)].filter(Boolean).join(" at ");
  const size = parts.find(({ kind }) => kind === "files")?.text.split("\n", 1)[0];
  return [day(at), place, diff && `against ${diff.rev}`, size].flatMap((fact) => (fact ? [oneLine(fact, 120)] : []));
}

export const ranOn = ({ check, model, harness }: ShownBallot): string =>
  check ? "a command" : oneLine([model, harness].filter(Boolean).join(" in "), NAME_LENGTH);
