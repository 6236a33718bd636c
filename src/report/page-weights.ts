// The ballots and their weights, as bars on one scale.
import type { ShownBallot, Verdict } from "../decisions/verdict.ts";
import { oneLine, plural } from "../system/text.ts";
import { type Html, html } from "./html.ts";

const RIVAL_TONES = 3;

/** The class that colours an option throughout the page. No colour means good or bad: either may be the verdict. */
export function toneOf({ options, choice }: Verdict, option: string | null): string {
  if (option === null) return "neutral";
  const first = choice ?? options[0];
  if (option === first) return "tone-0";
  return `tone-${1 + (options.filter((other) => other !== first).indexOf(option) % RIVAL_TONES)}`;
}

const total = (ballots: readonly ShownBallot[]): number => ballots.reduce((sum, { weight }) => sum + weight, 0);

export function weightsSection(verdict: Verdict): Html | false {
  const votes = verdict.ballots.filter(({ blind, choice }) => blind && choice !== null);
  if (votes.length === 0) return false;
  const sides = [...Map.groupBy(votes, ({ choice }) => choice ?? "")].sort(([, a], [, b]) => total(b) - total(a));
  // A voter who is usually wrong has a weight below zero, and its bar goes to the left.
  const values = [...votes.map(({ weight }) => weight), ...sides.map(([, backers]) => total(backers))];
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const share = (value: number): string => `${((100 * value) / (most - least || 1)).toFixed(1)}%`;
  const row = (kind: string, label: Html, value: number): Html => html`<tr class="${kind}">
<th scope="row">${label}</th>
<td class="bar"><svg aria-hidden="true"><rect x="${share(Math.min(0, value) - least)}" width="${share(Math.abs(value))}" height="100%" rx="3"/></svg></td>
<td class="figure">${value.toFixed(2)}</td>
</tr>`;
  const bodies = sides.map(([option, backers]) => {
    const label = html`${oneLine(option, 40)} <small>${plural(backers.length, "ballot")}</small>`;
    const voters = backers
      .toSorted((a, b) => b.weight - a.weight)
      .map((one) => row("voter", html`${oneLine(one.voter, 40)}`, one.weight));
    return html`<tbody class="${toneOf(verdict, option)}">${row("side", label, total(backers))}${voters}</tbody>`;
  });
  const note = votes.some(({ record }) => record.ballots > 0)
    ? "A ballot’s weight is learned from the outcomes known when the panel voted."
    : "None of these voters had a record yet, so their ballots weigh the same.";
  return html`<section class="card"><h2>Ballots and weights</h2>
<table class="weights">${bodies}</table>
<p class="note">${note}</p>
</section>`;
}
