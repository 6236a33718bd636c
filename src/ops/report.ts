import { findDecision } from "../decisions/lookup.ts";
import { partsAtHand } from "../decisions/material.ts";
import { markdownReport } from "../report/markdown.ts";
import { htmlReport } from "../report/page.ts";
import { historyOf } from "../report/record.ts";
import type { Subject } from "../report/subject.ts";
import { reading } from "../store/database.ts";
import { outcomeOf, successorOf } from "../store/decisions.ts";
import { badInput } from "../system/errors.ts";
import { fold, oneLine } from "../system/text.ts";
import { consensus } from "./consensus.ts";
import type { Context } from "./context.ts";

export interface Report {
  id: string;
  format: "markdown" | "html";
  text: string;
}

/** It shows the ballots, so it is a look, and is refused to a persona that has not cast. */
export async function report(context: Context, input: { decision: string; format?: string }): Promise<Report> {
  const format = formatOf(input.format ?? "markdown");
  const decision = findDecision(input.decision);
  const { id } = decision;
  const { verdict } = await consensus(context, { decision: id });
  const subject: Subject = {
    ...{ decision, verdict, parts: await partsAtHand(decision) },
    ...{ closed: outcomeOf(id) !== undefined, supersededBy: successorOf(id) },
  };
  if (format === "markdown") return { id, format, text: markdownReport(subject) };
  const history = reading(() => historyOf([...verdict.ballots, ...verdict.missing].map(({ voter }) => voter)));
  return { id, format, text: htmlReport(subject, history) };
}

function formatOf(given: string): Report["format"] {
  const name = fold(given);
  if (name === "markdown" || name === "md") return "markdown";
  if (name === "html") return name;
  throw badInput(`There is no report format "${oneLine(given, 60)}". Give --format markdown or --format html.`);
}
