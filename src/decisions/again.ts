// Fix and ask again: a fresh decision that takes over from an earlier one.
import { type Decision, listDecisions, successorOf } from "../store/decisions.ts";
import { badInput } from "../system/errors.ts";
import { currentBranch, findRepository } from "../system/git.ts";
import { type Draft, draftDecision, type Filing } from "./draft.ts";
import { findDecision } from "./lookup.ts";
import { partsAtHand } from "./material.ts";

/** Drafts a decision anew with a fresh diff. Whatever `changes` does not give is kept. */
export async function draftAgain(id: string | undefined, changes: Partial<Filing>): Promise<Draft> {
  const old = id === undefined ? await latestOnBranch() : findDecision(id);
  const successor = successorOf(old.id);
  if (successor)
    throw badInput(`${old.id} was already asked again as ${successor}. Run \`ljos panel --again ${successor}\`.`);
  const parts = await partsAtHand(old);
  if (parts.length < old.parts) {
    throw badInput(
      `${old.id} was filed elsewhere without --share, so its material is not here. Ask it as a new question.`,
    );
  }
  const carried = parts.filter(
    ({ kind }) => (kind === "body" && changes.body === undefined) || (kind === "attachment" && !changes.attach),
  );
  const draft = await draftDecision(
    {
      ...changes,
      title: old.title,
      options: changes.options ?? old.options,
      about: changes.about ?? old.about,
      diff: changes.diff ?? old.diff?.rev,
      quorum: changes.quorum ?? old.quorum ?? undefined,
      share: changes.share ?? old.share,
    },
    carried,
  );
  return { ...draft, decision: { ...draft.decision, supersedes: old.id } };
}

async function latestOnBranch(): Promise<Decision> {
  const [repo, branch = null] = await Promise.all([findRepository(), currentBranch()]);
  const here = repo ? listDecisions({ repo: repo.gitDir }) : [];
  const latest = here.find((decision) => decision.branch === branch && decision.diff !== null);
  if (latest) return latest;
  throw badInput(
    'No change was put to a panel on this branch. Name a decision, or run `ljos panel "Ship it?" --diff main`.',
  );
}
