// A verdict for people: the result, then the reasons, dissent first.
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
  const dissents = ({ choice, blind }: ShownBallot): boolean =>
    blind && choice !== null && verdict.choice !== null && choice !== verdict.choice;
  const rank = (ballot: ShownBallot): number =>
    dissents(ballot) ? 0 : !ballot.blind ? 3 : ballot.choice === null ? 2 : 1;
  const ballots = verdict.ballots.toSorted((a, b) => rank(a) - rank(b) || a.voter.localeCompare(b.voter));
  const weighed = ballots.some(({ record }) => record.ballots > 0);
  return [
    `${style.dim(verdict.id)}  ${oneLine(verdict.title)}\n${style.bold(headline(verdict))}`,
    ...ballots.map((ballot) => ballotText(ballot, dissents(ballot), weighed)),
    verdict.missing.map(({ voter, reason }) => `${style.bold(voter)} is ${style.red("missing")}: ${reason}`).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function ballotText(ballot: ShownBallot, dissent: boolean, weighed: boolean): string {
  const { voter, choice, why, blind, confidence, harness, model, seconds, tokens, cost } = ballot;
  const stance = choice === null ? "abstains" : dissent ? style.yellow(`dissents: ${choice}`) : `says ${choice}`;
  const facts = [
    !blind && "not blind, so not counted",
    weighed && blind && choice !== null && `weight ${ballot.weight.toFixed(2)}`,
    confidence !== null && `confidence ${confidence}`,
    model ?? harness,
    seconds !== null && `${seconds.toFixed(1)} s`,
    tokens !== null && `${tokens.toLocaleString("en")} tokens`,
    cost !== null && `$${cost.toFixed(cost < 0.1 ? 4 : 2)}`,
  ].filter(Boolean);
  const aside = facts.length > 0 ? style.dim(`  (${oneLine(facts.join(", "))})`) : "";
  // Indented, so that no reason can pass for a line of the verdict.
  return `${style.bold(voter)} ${stance}${aside}\n${indent(why.trim(), 2)}`;
}
