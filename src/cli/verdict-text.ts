// A verdict for people: the result, then the reasons, dissent first.
import { dissentFirst, runFacts, stanceOf } from "../decisions/stance.ts";
import type { ShownBallot, Verdict } from "../decisions/verdict.ts";
import { headline } from "../decisions/wording.ts";
import type { Settled } from "../ops/consensus.ts";
import type { Context } from "../ops/context.ts";
import { oneLine } from "../system/text.ts";
import type { Output } from "./command.ts";
import { indent } from "./layout.ts";
import { style } from "./terminal.ts";

export function verdictOutput({ verdict, gate }: Settled, { note }: Pick<Context, "note">): Output {
  if (gate.why) note(`--require is not met: ${gate.why}.`);
  return { data: verdict, text: verdictText(verdict), exit: gate.exit };
}

function verdictText(verdict: Verdict): string {
  const ballots = dissentFirst(verdict);
  const weighed = ballots.some(({ record }) => record.ballots > 0);
  return [
    `${style.dim(verdict.id)}  ${oneLine(verdict.title)}\n${style.bold(headline(verdict))}`,
    ...ballots.map((ballot) => ballotText(ballot, stanceOf(ballot, verdict) === "dissent", weighed)),
    verdict.missing.map(({ voter, reason }) => `${style.bold(voter)} is ${style.red("missing")}: ${reason}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function ballotText(ballot: ShownBallot, dissent: boolean, weighed: boolean): string {
  const { voter, choice, why, blind, confidence, harness, model } = ballot;
  const stance = choice === null ? "abstains" : dissent ? style.yellow(`dissents: ${choice}`) : `says ${choice}`;
  const facts = [
    !blind && "not blind, so not counted",
    weighed && blind && choice !== null && `weight ${ballot.weight.toFixed(2)}`,
    confidence !== null && `confidence ${confidence}`,
    model ?? harness,
    ...runFacts(ballot),
  ].filter(Boolean);
  const aside = facts.length > 0 ? style.dim(`  (${oneLine(facts.join(", "))})`) : "";
  // Indented, so that no reason can pass for a line of the verdict.
  return `${style.bold(voter)} ${stance}${aside}\n${indent(why.trim(), 2)}`;
}
