// The first half of `panel`: which decision, and who is to sit on it. Nothing is stored here.
import { draftAgain } from "../decisions/again.ts";
import { type Draft, draftDecision, type Filing } from "../decisions/draft.ts";
import { findDecision, requireOpen } from "../decisions/lookup.ts";
import { defaultPanel, namedPanel, requirePanelSize } from "../decisions/panel.ts";
import { findPersona, listPersonas, type Persona } from "../decisions/personas.ts";
import { hasCast, standingBallots } from "../decisions/standing.ts";
import { teamFolder } from "../decisions/team-personas.ts";
import { planSeats, type Seat, type Unseated, type Way } from "../seating/plan.ts";
import type { Decision } from "../store/decisions.ts";
import { rosterOf } from "../store/seats.ts";
import { badInput } from "../system/errors.ts";

export interface ConveneInput extends Omit<Filing, "title"> {
  decision?: string;
  question?: string;
  again?: boolean;
  with?: string[];
  personas?: string;
  runner?: string;
}

export interface Convened {
  decision: Decision;
  /** Present when the decision is not filed yet. */
  draft?: Draft;
  seats: Seat[];
  unseated: Unseated[];
  /** Who joins the roster: everyone seated, and everyone asked for by name. */
  roster: string[];
}

const FILING_FLAGS = ["options", "body", "attach", "diff", "about", "quorum", "share"] as const;
const OPEN_QUESTION = /^\W*(which|what|who|whom|whose|where|when|why|how)\b|\s(or(?!\s+not\b)|vs\.?|versus)\s/i;

export async function convene(input: ConveneInput, way: Way, host: string | null): Promise<Convened> {
  const draft = await draftFor(input);
  const decision = draft?.decision ?? findDecision(input.decision ?? "");
  if (!draft) requireOpen(decision);
  const folder = input.personas === undefined ? undefined : await teamFolder(input.personas, decision);
  // By name, the user's own personas can sit beside a team's.
  const byName = folder && { ...folder, orOwn: true };
  const earlier = rosterOf(draft ? (decision.supersedes ?? "") : decision.id);
  const strangers: string[] = [];
  let panel: Persona[] = [];
  if (input.with) {
    panel = await namedPanel(input.with, byName);
  } else if (earlier.length === 0 || input.about) {
    panel = await defaultPanel(decision, folder);
  } else {
    for (const name of earlier) {
      const persona = await findPersona(name, byName);
      if (persona && !persona.retired) panel.push(persona);
      else if (!persona || !draft) strangers.push(name);
    }
  }

  const ballots = draft ? [] : standingBallots(decision.id);
  const uncast = panel.filter(({ name }) => !hasCast(ballots, name));
  const plan = await planSeats(uncast, { way, host, runner: input.runner, everyone: await listPersonas(folder) });
  const reason = "there is no such persona here; give --personas DIR if it is a team's";
  const unknown = strangers.filter((name) => !hasCast(ballots, name)).map((voter) => ({ voter, reason }));
  const asked =
    input.with || (earlier.length > 0 && !input.about) ? [...panel.map(({ name }) => name), ...strangers] : [];
  const roster = [...new Set([...asked, ...plan.seats.map(({ persona }) => persona.name)])];
  requirePanelSize(new Set([...(draft ? [] : earlier), ...roster]).size);
  return { decision, draft, seats: plan.seats, unseated: [...plan.unseated, ...unknown], roster };
}

function draftFor(input: ConveneInput): Promise<Draft> | undefined {
  const { decision, question, again } = input;
  if (question !== undefined && (again || decision !== undefined)) {
    throw badInput("Give a question, or a decision's id with or without --again, but not both.");
  }
  if (again) return draftAgain(decision, input);
  if (question !== undefined) {
    if (!input.options && input.diff === undefined && OPEN_QUESTION.test(question)) {
      throw badInput("That does not read as a yes-or-no question. Name its answers with --options A,B (or yes,no).");
    }
    return draftDecision({ ...input, title: question });
  }
  if (decision === undefined)
    throw badInput('Give a question, a decision\'s id or --again, as in `ljos panel "Ship it?"`.');
  const flag = FILING_FLAGS.find((name) => input[name] !== undefined);
  if (flag)
    throw badInput(`--${flag} is for a new decision, and ${decision} is already filed. Add --again to file it anew.`);
  return undefined;
}
