// One small chart a voter: its share of right ballots so far, over a mark for each ballot.
import { listed, percent, plural } from "../system/text.ts";
import { type Html, html } from "./html.ts";
import type { Career, History } from "./record.ts";
import { day } from "./subject.ts";

/** The heights of the chart's parts, in the units of its view box. The box is as wide as there are decisions. */
const [TOP, PLOT, STRIP, HEIGHT] = [3, 44, 53, 65];
/** With fewer decisions than this, their marks would be slabs. */
const LEAST_WIDTH = 10;

export function recordSection({ decisions, span, careers }: History): Html {
  const width = Math.max(decisions, LEAST_WIDTH);
  const when = listed([...new Set(span.map(day))], "to");
  return html`<section><h2>The record over time</h2>
${
  careers.length === 0
    ? html`<p class="note">No ballot of these voters has been scored yet. <code>ljos learn ID --outcome OPTION</code> records how a decision turned out.</p>`
    : html`<div class="card careers">${careers.map((career) => chart(career, width))}</div>
<p class="note">From ${plural(decisions, "decision")}, closed ${when}. The line is the share right so far, from 0 to 100%. Each mark is a ballot, and a tall one a miss.</p>`
}
</section>`;
}

function chart({ voter, model, marks }: Career, width: number): Html {
  let hits = 0;
  const points = marks.map(({ position, right }, index) => {
    hits += Number(right);
    const y = (TOP + PLOT * (1 - hits / (index + 1))).toFixed(1);
    return index === 0 ? `${position + 0.25},${y} ${position + 0.5},${y}` : `${position + 0.5},${y}`;
  });
  const ticks = marks.map(({ position, decision, right }) => {
    const [kind, top] = right ? ["right", HEIGHT - 4] : ["miss", STRIP];
    return html`<rect class="${kind}" x="${position + 0.25}" y="${top}" width="0.5" height="${HEIGHT - top}"><title>${decision}: ${kind}</title></rect>`;
  });
  const score = `${hits} of ${marks.length} right`;
  const grid = [0, 0.5, 1].map((level) => `M0 ${TOP + PLOT * level}H${width}`).join("");
  return html`<figure>
<figcaption><strong>${voter}</strong> <small title="${model}">${model}</small> <span class="figure"><small>${hits} of ${marks.length}</small> <strong>${percent(hits / marks.length)}</strong></span></figcaption>
<svg viewBox="0 0 ${width} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label="${voter}: ${score}">
<path class="grid" d="${grid}"/><polyline points="${points.join(" ")}"/>${ticks}
</svg>
</figure>`;
}
