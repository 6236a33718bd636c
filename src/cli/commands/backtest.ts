import { type Backtest, backtest } from "../../ops/backtest.ts";
import { oneLine, percent, plural } from "../../system/text.ts";
import type { Bin } from "../../verdict/accuracy.ts";
import { defineCommand } from "../command.ts";
import { columns } from "../layout.ts";
import { style } from "../terminal.ts";

const VOTERS_SHOWN = 50;
const PLOT_WIDTH = 40;

export const command = defineCommand({
  description: "Replay past votes, and compare the rule with the majority and each voter",
  details: `Items replay in TRUTH's order, each predicted from earlier outcomes only. With no files, the store's own \
closed decisions are replayed.`,
  examples: ["ljos backtest", "ljos backtest votes.csv truth.csv"],
  args: {
    votes: { type: "positional", description: "A CSV file with the columns item, voter, choice and optionally model" },
    truth: { type: "positional", description: "A CSV file with the columns item and truth" },
  },
  async run(args, context) {
    const data = await backtest(context, args);
    const opening = `${plural(data.items, "item")}, each predicted from earlier outcomes only.`;
    return { data, text: [opening, comparison(data), plot(data)].join("\n\n") };
  },
});

function comparison({ items, accuracy, majority, voters }: Backtest): string {
  const busiest = new Set(voters.toSorted((a, b) => b.ballots - a.ballots).slice(0, VOTERS_SHOWN));
  const row = (name: string, share: number, count: number, weight = ""): string[] => [
    name,
    percent(share, 1).padStart(8),
    String(count).padStart(5),
    weight.padStart(6),
  ];
  const table = columns([
    ["", "accuracy", "items", "weight"].map(style.dim),
    row("the rule", accuracy, items).map((cell) => cell.trim() && style.bold(cell)),
    row("the majority", majority, items),
    ...voters
      .filter((voter) => busiest.has(voter))
      .map(({ voter, model, accuracy, ballots, weight }) =>
        row(oneLine(model ? `${voter} on ${model}` : voter, 60), accuracy, ballots, weight.toFixed(2)),
      ),
  ]);
  const hidden = voters.length - busiest.size;
  return hidden > 0 ? `${table}\nand ${plural(hidden, "less active voter")}; --json lists them all.` : table;
}

function plot({ reliability, calibrationError }: Backtest): string {
  const bar = (bin: Bin): string => {
    const mark = Math.min(PLOT_WIDTH - 1, Math.floor(bin.probability * PLOT_WIDTH));
    const filled = "#".repeat(Math.round(bin.accuracy * PLOT_WIDTH)).padEnd(PLOT_WIDTH, ".");
    return `${filled.slice(0, mark)}|${filled.slice(mark + 1)}`;
  };
  const rows = reliability.map((bin) => [
    `${percent(bin.from)} to ${percent(bin.to)}`,
    String(bin.items).padStart(5),
    percent(bin.accuracy).padStart(5),
    bar(bin),
  ]);
  const header = ["the rule said", "items", "right", "# how often it was right, | what it said"].map(style.dim);
  return `Reliability: calibration error ${calibrationError.toFixed(3)}.\n${columns([header, ...rows])}`;
}
