// A report as one HTML file, with no script and nothing to fetch.
import { runFacts, type Stance } from "../decisions/stance.ts";
import type { ShownBallot, Verdict } from "../decisions/verdict.ts";
import { oneLine, percent } from "../system/text.ts";
import { type Html, html, prose } from "./html.ts";
import { changeSection } from "./page-change.ts";
import { recordSection } from "./page-record.ts";
import { STYLE } from "./page-style.ts";
import { toneOf, weightsSection } from "./page-weights.ts";
import type { History } from "./record.ts";
import { groupsOf, NAME_LENGTH, noticesOf, originOf, ranOn, resultOf, type Subject } from "./subject.ts";

/** A second line of defence: were any markup to get through, it could neither run nor fetch. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

const EVIDENCE: ReadonlyMap<string, string> = new Map([
  ["call", "The harness named this very call"],
  ["run", "ljos started this run"],
  ["env", "A session variable in the environment"],
  ["user", "No session: all such callers are one voice"],
]);

export function htmlReport(subject: Subject, history: History): string {
  const { verdict } = subject;
  const title = oneLine(verdict.title);
  const notices = noticesOf(subject);
  const { result, rest } = resultOf(verdict);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>${title} · ljos ${verdict.id}</title>
${STYLE}
</head>
<body>
<main>
<header>
<h1>${title}</h1>
${facts([`ljos ${verdict.id}`, ...originOf(subject)])}
</header>
<div class="summary">
<section class="card verdict ${toneOf(verdict, verdict.choice)}">
<h2>Verdict</h2>
<p class="result${result.length > 22 && " long"}">${oneLine(result.replace(/\.$/, ""), 500)}</p>
<p>${rest}</p>
${notices.length > 0 && html`<ul class="notices">${notices.map((notice) => html`<li>${notice}</li>`)}</ul>`}
</section>
${weightsSection(verdict)}
</div>
${groupsOf(verdict).map(
  ({ stance, heading, ballots }) =>
    html`<section><h2>${heading}</h2>${ballots.map((ballot) => ballotCard(verdict, ballot, stance))}</section>\n`,
)}
${missingSection(verdict)}
${questionSection(subject, title)}
${changeSection(subject)}
${recordSection(history)}
${bindingSection(verdict)}
</main>
</body>
</html>`.markup;
}

const facts = (list: readonly (string | false)[]): Html =>
  html`<p class="facts">${list.filter(Boolean).map((fact) => html`<span>${fact}</span> `)}</p>`;

function card(tone: string, voter: string, label: string, aside: Html | false, reason: Html): Html {
  return html`<article class="card ballot ${tone}">
<header><h3>${voter}</h3> <span class="chip">${oneLine(label, NAME_LENGTH)}</span> ${aside}</header>
${reason}
</article>`;
}

function ballotCard(verdict: Verdict, ballot: ShownBallot, stance: Stance): Html {
  const { voter, choice, confidence, why, check } = ballot;
  const aside = facts([confidence !== null && `${percent(confidence)} sure`, ranOn(ballot), ...runFacts(ballot)]);
  const tone = toneOf(verdict, stance === "uncounted" ? null : choice);
  return card(tone, voter, choice ?? "abstains", aside, prose(why, check));
}

function missingSection({ missing }: Verdict): Html | false {
  const cards = missing.map(({ voter, reason }) =>
    card("absent", voter, "missing", false, prose(reason, reason.includes("\n"))),
  );
  return cards.length > 0 && html`<section><h2>Missing</h2>${cards}</section>`;
}

/** Attachments are only named: the page is made to be passed around, and they may be anything. */
function questionSection({ decision, parts }: Subject, shownTitle: string): Html | false {
  const attached = parts.filter(({ kind }) => kind === "attachment").map(({ name }) => name);
  const contents = [
    decision.title !== shownTitle && prose(decision.title),
    ...parts.map(({ kind, text }) => kind === "body" && prose(text)),
    attached.length > 0 && html`<p class="note">Attached: ${attached.join(", ")}</p>`,
    parts.length < decision.parts &&
      html`<p class="note">It was filed elsewhere without --share, so its text and its diff are not here.</p>`,
  ].filter(Boolean);
  return (
    contents.length > 0 && html`<section><h2>What the panel was told</h2><div class="card">${contents}</div></section>`
  );
}

function bindingSection({ ballots }: Verdict): Html | false {
  const rows = ballots.map(
    ({ voter, evidence, session, blind }) => html`<tr>
<th scope="row">${voter}</th>
<td><code>${evidence}</code> ${EVIDENCE.get(evidence)}</td>
<td class="session">${session}</td>
<td>${blind ? "blind" : html`<strong>not blind</strong>`}</td>
</tr>`,
  );
  return (
    rows.length > 0 &&
    html`<section><h2>How each ballot was bound to its session</h2>
<div class="card"><table class="binding">
<thead><tr><th scope="col">Voter</th><th scope="col">Evidence</th><th scope="col">Session</th><th scope="col">Cast</th></tr></thead>
<tbody>${rows}</tbody>
</table></div>
<p class="note">A session casts one ballot. A blind ballot was cast before its session was shown any other.</p>
</section>`
  );
}
