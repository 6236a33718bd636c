import { personas } from "../../ops/personas.ts";
import { oneLine, percent, plural } from "../../system/text.ts";
import { defineCommand } from "../command.ts";
import { columns } from "../layout.ts";
import { style } from "../terminal.ts";

type Entry = Awaited<ReturnType<typeof personas>>[number];

export const command = defineCommand({
  description: "List the personas, each with its record",
  details: "A record counts ballots on closed decisions only, and on one model. The interval is Wilson's, at 95%.",
  examples: ["ljos personas"],
  mcpTool: "ljos_personas",
  args: {},
  async run() {
    const data = await personas();
    const list = columns(
      data.map(({ name, about, view, check }) => [name, about.join(", "), oneLine(check ?? view, 60)]),
    );
    return { data, text: data.length > 0 ? [list, ...records(data)].join("\n\n") : "" };
  },
});

function records(entries: readonly Entry[]): string[] {
  if (entries.every(({ ballots }) => ballots === 0)) {
    return [style.dim("No ballots are scored yet. `ljos learn ID --outcome OPTION` starts the records.")];
  }
  const header = ["", "ballots", "accuracy", "weight", "errs most with", "model"].map(style.dim);
  const advice = entries
    .filter(({ addsNothing }) => addsNothing)
    .map(
      ({ name }) =>
        `${name} adds nothing to the panel: recent decisions replay as well without it. ` +
        `Give it another model or view, or save its cost with \`ljos persona ${name} --retire\`.`,
    );
  return [columns([header, ...entries.map(row)]), ...advice];
}

function row({ name, ballots, accuracy, interval, weight, errsWith, scoredOn, otherModels }: Entry): string[] {
  if (accuracy === null || interval === null) return [name, "0"];
  const elsewhere = otherModels.reduce((sum, score) => sum + score.ballots, 0);
  return [
    name,
    String(ballots),
    `${percent(accuracy)} (${percent(interval[0])} to ${percent(interval[1])})`,
    weight?.toFixed(2) ?? "",
    errsWith ? `${errsWith.persona} (${plural(errsWith.misses, "time")})` : "",
    oneLine(scoredOn ?? "unknown", 40) + (elsewhere > 0 ? ` (${elsewhere} more on other models)` : ""),
  ];
}
