import { briefPage, optionsFor } from "../decisions/brief.ts";
import { describeAll, findDecision, requireOpen, statusOf } from "../decisions/lookup.ts";
import { requirePersona } from "../decisions/personas.ts";
import { hasCast, standingBallots } from "../decisions/standing.ts";
import { actingAs, type Caller } from "../identity/caller.ts";
import { markBriefed } from "../identity/marks.ts";
import { type Decision, listDecisions } from "../store/decisions.ts";
import { badInput } from "../system/errors.ts";

export interface BriefInput {
  name: string;
  decision?: string;
  page?: number;
}

export interface Brief {
  id: string;
  persona: string;
  title: string;
  /** In the persona's own order. */
  options: string[];
  page: number;
  pages: number;
  text: string;
}

export async function brief(caller: Caller, { name, decision: id, page = 1 }: BriefInput): Promise<Brief> {
  const persona = await requirePersona(name);
  actingAs(caller, persona.name);
  if (persona.check) throw badInput(`${persona.name} is a check and takes no brief. \`ljos panel\` runs its command.`);
  const decision = id === undefined ? onlyWaiting(persona.name) : findDecision(id);
  requireOpen(decision);
  const { text, pages } = await briefPage(persona, decision, page);
  if (!text) throw badInput(`There is no page ${page}: this brief's pages run from 1 to ${pages}.`);
  if (caller.runtime && !hasCast(standingBallots(decision.id), persona.name)) {
    markBriefed(caller.runtime, caller.session, decision.id);
  }
  const options = optionsFor(decision, persona.name);
  return { id: decision.id, persona: persona.name, title: decision.title, options, page, pages, text };
}

function onlyWaiting(persona: string): Decision {
  const waiting = listDecisions({ open: true }).filter(
    (decision) => statusOf(decision) === "open" && !hasCast(standingBallots(decision.id), persona),
  );
  if (!waiting[0]) throw badInput(`No open decision waits for ${persona}. \`ljos file TITLE\` files one.`);
  if (waiting.length === 1) return waiting[0];
  throw badInput(`${waiting.length} open decisions wait for ${persona}. Name one:\n${describeAll(waiting)}`);
}
