// Runs the compiled `ljos backtest` on each set in a folder, as it is and with its weakest voter cloned.
import { mean } from "../../src/verdict/accuracy.ts";
import { removeSandboxes, Sandbox } from "../support/sandbox.ts";
import { percent, printTable, setsFromArguments } from "./vote-sets.ts";

const CLONES = 5;

async function backtest(box, votes, truth) {
  const started = performance.now();
  const { child, result } = box.start(["ljos", "backtest", votes, truth, "--json"]);
  const run = await result;
  if (run.code !== 0) throw new Error(`backtest of ${votes} exited ${run.code}: ${run.stderr}`);
  return { ...run.json, seconds: (performance.now() - started) / 1000, megabytes: child.resourceUsage().maxRSS / 1e6 };
}

function withClones(cases, weakest) {
  const rows = cases.flatMap(({ item, votes }) =>
    votes.flatMap(({ voter, model, choice }) => {
      const copies = voter === weakest.voter && model === weakest.model ? CLONES : 0;
      const names = [voter, ...Array.from({ length: copies }, (_, copy) => `${voter} (clone ${copy + 1})`)];
      return names.map((name) => [item, name, choice, model ?? ""].map((cell) => `"${cell.replaceAll('"', '""')}"`));
    }),
  );
  return ["item,voter,choice,model", ...rows].join("\n");
}

const sets = setsFromArguments();
const results = [];
try {
  const box = new Sandbox();
  for (const { name, votes, truth, cases } of sets) {
    const plain = await backtest(box, votes, truth);
    const byAccuracy = plain.voters.toSorted((a, b) => a.accuracy - b.accuracy);
    const cloned = await backtest(box, box.write("cloned.csv", withClones(cases, byAccuracy[0])), truth);
    const ballots = cases.reduce((sum, item) => sum + item.votes.length, 0);
    results.push({ ...plain, name, ballots, cloneLoss: plain.accuracy - cloned.accuracy });
  }
} finally {
  await removeSandboxes();
}

printTable(
  ["Set", "Items", "Voters", "Majority %", "Rule %", "Calibration error", "Points lost to clones", "Seconds", "MB"],
  results.map((set) => [
    set.name,
    set.items,
    set.voters.length,
    percent(set.majority),
    percent(set.accuracy),
    set.calibrationError.toFixed(3),
    percent(set.cloneLoss),
    set.seconds.toFixed(1),
    set.megabytes.toFixed(0),
  ]),
);

const named = results.filter((set) => set.name.startsWith("llm-"));
const [models, which] = named.length > 0 ? [named, "the llm- sets"] : [results, "all sets"];
const average = (among, key) => mean(among.map((set) => set[key]));
const largest = results.reduce((a, b) => (b.ballots > a.ballots ? b : a));
const checks = [
  [`mean accuracy on ${which}, %`, 100 * average(models, "accuracy"), "≥", 81.9],
  [`mean calibration error on ${which}`, average(models, "calibrationError"), "≤", 0.05],
  [
    "smallest lead over a majority, points",
    100 * Math.min(...results.map((set) => set.accuracy - set.majority)),
    "≥",
    0,
  ],
  ["mean loss to clones, points", 100 * average(results, "cloneLoss"), "≤", 1],
  ["the largest set, seconds", largest.seconds, "≤", 5],
  ["the largest set, MB", largest.megabytes, "≤", 300],
].map(([figure, value, side, bound]) => ({
  cells: [figure, Number(value.toPrecision(3)), `${side} ${bound}`],
  met: side === "≥" ? value >= bound : value <= bound,
}));
printTable(
  ["Figure", "Measured", "Target", "Met"],
  checks.map(({ cells, met }) => [...cells, met ? "yes" : "no"]),
);
process.exitCode = checks.every(({ met }) => met) ? 0 : 1;
