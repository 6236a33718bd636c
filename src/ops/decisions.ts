import { type Status, statusOf } from "../decisions/lookup.ts";
import { missingFrom } from "../decisions/roster.ts";
import { standingBallots } from "../decisions/standing.ts";
import { reading } from "../store/database.ts";
import { listDecisions, outcomeOf, successorOf } from "../store/decisions.ts";
import { findRepository } from "../system/git.ts";

/** A decision in a list: how far it has come, and never how anyone voted. */
export interface Listed {
  id: string;
  title: string;
  options: string[];
  status: Status;
  outcome: string | null;
  supersededBy: string | null;
  /** When it was filed, in ISO 8601. */
  date: string;
  branch: string | null;
  commit: string | null;
  /** How many have cast. */
  cast: number;
  missing: string[];
}

/** This repository's decisions, newest first; outside a repository, all. `open` keeps those without an outcome. */
export async function decisions({ open, all }: { open?: boolean; all?: boolean }): Promise<Listed[]> {
  const repo = all ? undefined : (await findRepository())?.gitDir;
  return reading(() =>
    listDecisions({ repo, open }).map((decision) => {
      const { id, title, options, branch, commit, at } = decision;
      const ballots = standingBallots(id);
      return {
        ...{ id, title, options, status: statusOf(decision) },
        outcome: outcomeOf(id)?.outcome ?? null,
        supersededBy: successorOf(id) ?? null,
        ...{ date: new Date(at).toISOString(), branch, commit, cast: ballots.length },
        missing: missingFrom(decision, ballots).map(({ voter }) => voter),
      };
    }),
  );
}
