import { html } from "./html.ts";

// Dark colours are for screens only, so that a page always prints dark on white.
export const STYLE = html`<style>
:root {
  --page: #f5f6f8; --card: #fff; --ink: #1c2128; --soft: #59636e; --line: #dde1e6; --well: #f1f3f5;
  --tone-0: #1f5fc4; --tone-1: #a3500a; --tone-2: #7b46c2; --tone-3: #0b7070; --plus: #17702f; --minus: #bb2330;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #0f1216; --card: #181c22; --ink: #e4e8ed; --soft: #9ba5b1; --line: #2e353e; --well: #222830;
    --tone-0: #74adff; --tone-1: #f2ac57; --tone-2: #c4a0ff; --tone-3: #58cfc6; --plus: #62cf7f; --minus: #ff8a8a;
  }
}
.tone-0 { --tone: var(--tone-0) } .tone-1 { --tone: var(--tone-1) } .tone-2 { --tone: var(--tone-2) }
.tone-3 { --tone: var(--tone-3) } .neutral { --tone: var(--soft) } .absent { --tone: var(--minus) }

* { box-sizing: border-box; min-width: 0 }
html { -webkit-text-size-adjust: 100%; text-size-adjust: 100% }
body {
  margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.55 Inter, system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
}
main { max-width: 62rem; margin: auto; padding: 2.25rem 1.5rem 4rem }
main > section { margin-top: 1.9rem }
h1 { margin: 0 0 .3rem; font-size: 1.7rem; line-height: 1.25; letter-spacing: -.015em }
h2 { margin: 0 0 .6rem; font-size: .95rem; font-weight: 600; color: var(--soft) }
h3 { margin: 0; font-size: 1rem }
p, figure { margin: 0 }
small, .facts, .note { color: var(--soft); font-size: .82rem; font-weight: 400 }
.note { margin-top: .6rem }
.note:first-child { margin-top: 0 }
.facts span + span::before { content: "·"; margin: 0 .45em 0 .2em }
.figure { white-space: nowrap; font-variant-numeric: tabular-nums }
code, .diff, .session, .left-out { font-family: var(--mono); font-size: .8rem }
table { width: 100%; border-collapse: collapse }
th { text-align: left }
.card { padding: 1rem 1.2rem; background: var(--card); border: 1px solid var(--line); border-radius: 10px; overflow: hidden }
section > .card + .card { margin-top: .6rem }

.summary { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(21rem, 100%), 1fr)); gap: .6rem; margin-top: 1.3rem }
.result { margin: -.3rem 0 .4rem; color: var(--tone); font-size: 2.3rem; font-weight: 700; line-height: 1.15; letter-spacing: -.02em }
.result.long { margin-top: 0; font-size: 1.35rem }
.notices { margin: .8rem 0 0; padding: .7rem 0 0; border-top: 1px solid var(--line); list-style: none; font-weight: 600 }
.weights { table-layout: fixed }
.weights th { width: 38%; padding: .1rem .6rem .1rem 0 }
.weights .figure { width: 3.2rem; text-align: right }
.weights small { white-space: nowrap }
.weights svg { display: block; width: 100%; height: 1rem; fill: var(--tone) }
.weights tbody + tbody .side > * { padding-top: .7rem }
.weights tbody + tbody .side > th { padding-bottom: 0 }
.side { font-weight: 700 }
.voter, .voter th { color: var(--soft); font-size: .88rem; font-weight: 400 }
.voter svg { height: .5rem; opacity: .55 }

.ballot header { display: flex; flex-wrap: wrap; align-items: baseline; gap: .15rem .6rem; margin-bottom: .45rem }
.ballot .facts { margin-left: auto }
.chip {
  padding: .05rem .6rem; border-radius: .7rem; color: var(--tone); font-size: .82rem; font-weight: 600;
  background: color-mix(in srgb, var(--tone) 12%, transparent);
}
.prose > * + * { margin-top: .55rem }
.prose ul, .prose ol { margin-block: .4rem 0; padding-left: 1.5rem }
.prose .lead { font-weight: 600 }
.prose code, .binding code { padding: .1em .35em; background: var(--well); border-radius: 4px }
.prose pre { margin-bottom: 0; padding: .6rem .8rem; background: var(--well); border-radius: 6px; white-space: pre-wrap; line-height: 1.4 }
.prose pre:first-child { margin-top: 0 }
.prose pre code { padding: 0 }

.file { padding: 0 }
.file summary { padding: .55rem .9rem; cursor: pointer }
.file summary code { font-weight: 600 }
.file summary .figure { float: right; margin: .2rem 0 0 .6rem; font-size: .82rem }
.file .note { margin: .5rem .9rem }
.plus { color: var(--plus) } .minus { color: var(--minus) }
.diff { line-height: 1.5; tab-size: 4 }
.diff tbody { border-top: 1px solid var(--line) }
.diff tbody + tbody { border-top: 4px double var(--line) }
.diff td { width: 2.6rem; padding: 0 .2rem 0 .5rem; color: var(--soft); text-align: right; vertical-align: top; white-space: nowrap; user-select: none }
.diff td:last-child { position: relative; width: auto; padding: 0 .6rem 0 1.7rem; color: inherit; text-align: left; white-space: pre-wrap; user-select: text }
.diff td:last-child::before { content: var(--sign, ""); position: absolute; left: .6rem; color: var(--tone) }
.added { --tone: var(--plus); --sign: "+" } .removed { --tone: var(--minus); --sign: "−" }
.added, .removed { background: color-mix(in srgb, var(--tone) 10%, transparent) }
.aside { color: var(--soft); font-style: italic }
mark { color: inherit; background: color-mix(in srgb, var(--tone) 24%, transparent); border-radius: 2px }

.careers { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(16rem, 100%), 1fr)); gap: 1.2rem 2.2rem }
figcaption { display: flex; align-items: baseline; gap: .5rem; margin-bottom: .2rem }
figcaption > strong { flex: none; max-width: 50% }
figcaption > small { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
figcaption .figure strong { margin-left: .35rem }
figcaption .figure { flex: none; margin-left: auto }
.careers svg { display: block; width: 100%; height: 4.4rem }
.careers path, .careers polyline { fill: none; vector-effect: non-scaling-stroke }
.careers polyline { stroke: var(--tone-0); stroke-width: 2; stroke-linejoin: round }
.grid { stroke: var(--line) } .right { fill: var(--soft); opacity: .55 } .miss { fill: var(--minus) }

.binding { font-size: .88rem }
.binding th, .binding td { padding: .4rem 1rem .4rem 0; vertical-align: baseline }
.binding th { min-width: 7rem }
.binding thead th { padding-top: 0; color: var(--soft); font-size: .82rem; font-weight: 400 }
.binding tbody tr { border-top: 1px solid var(--line) }
.binding tr > :last-child { padding-right: 0; white-space: nowrap }
.session { color: var(--soft) }

@media screen and (max-width: 40rem) {
  main { padding: 1.3rem .75rem 2.5rem }
  h1 { font-size: 1.35rem }
  .card:not(.file) { padding: .85rem .9rem }
  .ballot .facts { flex-basis: 100% }
  .diff { font-size: .72rem; tab-size: 2 }
  .diff td { width: 1% }
  .diff td:first-child, .binding thead { display: none }
  .binding tr { display: grid; grid-template-columns: 1fr auto; padding: .5rem 0 }
  .binding tbody tr:first-child { padding-top: 0; border: 0 }
  .binding th, .binding td { padding: 0 }
  .binding td { grid-column: 1 / -1 }
  .binding td:last-child { grid-area: 1 / 2 }
}
@page { margin: 14mm }
@media print {
  :root { --page: #fff; font-size: 13px; color-scheme: light; print-color-adjust: exact; -webkit-print-color-adjust: exact }
  body { font-size: .94rem }
  main { max-width: none; padding: 0 }
  .card { overflow: visible }
  .ballot, figure, tr { break-inside: avoid }
  h2, summary { break-after: avoid }
  summary { list-style: none }
  details::details-content { content-visibility: visible }
}
</style>`;
