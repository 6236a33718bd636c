// Finding a decision and its options from what a caller typed.
import { type Decision, decisionsByPrefix, listDecisions, outcomeOf, successorOf } from "../store/decisions.ts";
import { badInput, refused } from "../system/errors.ts";
import { fold, oneLine } from "../system/text.ts";

const SHOWN = 10;

/** The decision with this id, or with the only id that starts so. */
export function findDecision(given: string): Decision {
  const id = fold(given);
  const prefix = id.startsWith("d-") ? id : `d-${id}`;
  const matches = prefix === "d-" ? [] : decisionsByPrefix(prefix, SHOWN);
  const [first] = matches;
  if (first && (matches.length === 1 || first.id === prefix)) return first;
  if (first) throw badInput(`More than one decision starts with ${id}. Give more of the id:\n${describeAll(matches)}`);
  const latest = listDecisions({ limit: SHOWN });
  const hint = latest.length > 0 ? `The latest are:\n${describeAll(latest)}` : "`ljos file TITLE` files the first.";
  throw badInput(`There is no decision "${oneLine(given, 60)}". ${hint}`);
}

export function describeAll(decisions: readonly Decision[]): string {
  return decisions
    .slice(0, SHOWN)
    .map(({ id, title }) => `  ${id}  ${oneLine(title, 80)}`)
    .join("\n");
}

/** The option as it was filed, from any spelling of it. */
export function findOption({ options }: Pick<Decision, "options">, given: string): string {
  const option = options.find((candidate) => fold(candidate) === fold(given));
  if (option !== undefined) return option;
  throw badInput(`"${oneLine(given, 60)}" is not an option. The options are: ${options.join(", ")}.`);
}

export type Status = "open" | "superseded" | "closed";

export function statusOf({ id }: Decision): Status {
  if (outcomeOf(id)) return "closed";
  return successorOf(id) ? "superseded" : "open";
}

export function requireOpen(decision: Decision): void {
  const status = statusOf(decision);
  if (status === "open") return;
  const next = status === "closed" ? "File a new decision to ask again" : `Use ${successorOf(decision.id)}`;
  throw refused(`${decision.id} is ${status} and takes no more ballots. ${next}.`);
}
