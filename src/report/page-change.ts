// The diff that the panel read, file by file.
import { diffWordsWithSpace, parsePatch, type StructuredPatch, type StructuredPatchHunk } from "diff";
import { type Html, html, prose } from "./html.ts";
import type { Subject } from "./subject.ts";

/** A browser labours past this many rows. */
const MOST_LINES = 20_000;
/** Files are open until this many lines are, and the rest start folded. */
const OPEN_LINES = 600;
/** A line that takes more edits than this was rewritten, and marking its words would only add noise. */
const MOST_WORD_EDITS = 16;
const LONGEST_MARKED_LINE = 400;

export function changeSection({ parts }: Subject): Html | false {
  const [summary, patch] = ["files", "diff"].map((kind) => parts.find((part) => part.kind === kind)?.text);
  if (summary === undefined && patch === undefined) return false;
  const leftOut = summary?.split("\n").filter((line) => line.endsWith(", left out)")) ?? [];
  return html`<section><h2>The change</h2>
${patch !== undefined && files(patch)}
${leftOut.map((line) => html`<p class="note left-out">${line}</p>`)}
</section>`;
}

function files(patch: string): Html | Html[] {
  let parsed: StructuredPatch[];
  try {
    parsed = parsePatch(patch);
  } catch {
    // An imported record can hold any text as its diff.
    return prose(patch, true);
  }
  let [room, openRoom] = [MOST_LINES, OPEN_LINES];
  return parsed.map((file) => {
    const lines = file.hunks.flatMap((hunk) => hunk.lines);
    const count = (sign: string): number => lines.filter((line) => line[0] === sign).length;
    const hidden = Math.max(0, lines.length - room);
    const open = lines.length <= openRoom;
    if (open) openRoom -= lines.length;
    const hunks = file.hunks.map((hunk) => {
      const shown = hunk.lines.slice(0, room);
      room -= shown.length;
      return shown.length > 0 && rows({ ...hunk, lines: shown });
    });
    return html`<details class="card file"${open && html` open`}>
<summary><code>${nameOf(file)}</code> <small>${kindOf(file)}</small> <span class="figure"><span class="plus">+${count("+")}</span> <span class="minus">−${count("-")}</span></span></summary>
<table class="diff">${hunks}</table>
${hidden > 0 && html`<p class="note">${hidden.toLocaleString("en")} more lines are left out: a page shows ${MOST_LINES.toLocaleString("en")}.</p>`}
</details>\n`;
  });
}

function nameOf({ oldFileName, newFileName }: StructuredPatch): string {
  const names = [oldFileName, newFileName].flatMap((name) => (name && name !== "/dev/null" ? [name.slice(2)] : []));
  return [...new Set(names)].join(" → ");
}

function kindOf({ isCreate, isDelete, oldMode, newMode }: StructuredPatch): string {
  if (isCreate || isDelete) return isCreate ? "new" : "deleted";
  return oldMode === newMode ? "" : `mode ${oldMode} → ${newMode}`;
}

function rows({ oldStart, newStart, lines }: StructuredPatchHunk): Html {
  let [before, after] = [oldStart, newStart];
  const texts = lines.map((line) => line.slice(1).replace(/\r$/, ""));
  const marked = markedWords(lines, texts);
  const written = lines.map((line, index) => {
    const sign = line[0] ?? " ";
    const kind = { "+": "added", "-": "removed", "\\": "aside" }[sign] ?? "same";
    const numbers = [(kind === "same" || sign === "-") && before++, (kind === "same" || sign === "+") && after++];
    return html`<tr class="${kind}"><td>${numbers[0]}</td><td>${numbers[1]}</td><td>${marked.get(index) ?? texts[index]}</td></tr>\n`;
  });
  return html`<tbody>${written}</tbody>`;
}

/** Where some lines are replaced by as many, the words that changed in each, by the line's index. */
function markedWords(lines: readonly string[], texts: readonly string[]): Map<number, Html> {
  const marked = new Map<number, Html>();
  const signs = lines.map((line) => line[0] ?? " ").join("");
  for (const { 1: removed = "", 2: added = "", index: start } of signs.matchAll(/(-+)(\+*)/g)) {
    if (removed.length !== added.length) continue;
    for (let index = start; index < start + removed.length; index++) {
      const [old = "", now = ""] = [texts[index], texts[index + removed.length]];
      if (old.length + now.length > 2 * LONGEST_MARKED_LINE) continue;
      const changes = diffWordsWithSpace(old, now, { maxEditLength: MOST_WORD_EDITS });
      if (!changes) continue;
      const side = (other: "added" | "removed"): Html =>
        html`${changes.map((one) => !one[other] && (one.added || one.removed ? html`<mark>${one.value}</mark>` : one.value))}`;
      marked.set(index, side("added")).set(index + removed.length, side("removed"));
    }
  }
  return marked;
}
