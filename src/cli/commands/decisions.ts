import { decisions, type Listed } from "../../ops/decisions.ts";
import { oneLine } from "../../system/text.ts";
import { defineCommand } from "../command.ts";
import { columns } from "../layout.ts";
import { style } from "../terminal.ts";

export const command = defineCommand({
  description: "List this repository's decisions, and which still wait for an outcome",
  examples: ["ljos decisions --open"],
  args: {
    open: { type: "boolean", description: "Only those without an outcome" },
    all: { type: "boolean", description: "Those of every repository" },
  },
  async run(args, { note }) {
    const data = await decisions(args);
    if (data.length === 0)
      note(`No ${args.open ? "open " : ""}decisions${args.all ? "" : " here; --all lists every one"}.`);
    const rows = data.map((entry) => [
      entry.id,
      entry.date.slice(0, 10),
      style.dim([entry.branch, entry.commit?.slice(0, 7)].filter(Boolean).join(" ")),
      progress(entry),
      oneLine(entry.title, 80),
    ]);
    return { data, text: columns(rows) };
  },
});

function progress({ status, outcome, cast, missing }: Listed): string {
  if (status === "closed") return outcome === null ? "closed, void" : `closed, was ${oneLine(outcome, 30)}`;
  if (status === "superseded") return "superseded, no outcome yet";
  if (cast === 0 || missing.length > 0)
    return `open, ${cast}${missing.length ? ` of ${cast + missing.length}` : ""} cast`;
  return `open, ${cast} cast, no outcome yet`;
}
