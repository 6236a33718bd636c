// Chooses the rule's constants with one set left out, and measures how many outcomes a probability needs.
// Items are shuffled throughout, so that nothing is gained from the order of a file.
import * as fc from "fast-check";
import { calibrationError, credit, mean } from "../../src/verdict/accuracy.ts";
import { replay } from "../../src/verdict/replay.ts";
import { PRIORS, Rule } from "../../src/verdict/rule.ts";
import { percent, printTable, setsFromArguments } from "./vote-sets.ts";

const GRID = { trust: [2, 3], skill: [1, 2, 3], own: [0.2, 0.4, 0.8], lean: [0.15, 0.3, 0.6] };
const RUNS = 12;
const ITEMS = 300;
const RECORDS = [0, 5, 10, 20, 30, 50, 100, 200];

const shuffles = (items, count, seed) =>
  fc.sample(fc.shuffledSubarray(items, { minLength: items.length }), { numRuns: count, seed });

/** Shuffled copies of a set. Every other one keeps only 3 to 5 of the voters, if that still makes panels. */
async function runsOf(cases, count) {
  const voters = await shuffles([...new Set(cases.flatMap((item) => item.votes.map((vote) => vote.voter)))], count, 1);
  return (await shuffles(cases, count, 2)).map((items, run) => {
    const panel = voters[run].slice(0, 3 + (run % 3));
    const few = items.map((item) => ({ ...item, votes: item.votes.filter((vote) => panel.includes(vote.voter)) }));
    const seated = few.filter((item) => item.votes.length > 1);
    return run % 2 === 1 && seated.length > items.length / 2 ? seated : items;
  });
}

async function chooseConstants(sets) {
  const candidates = Object.entries(GRID).reduce(
    (partial, [name, values]) => partial.flatMap((priors) => values.map((value) => ({ ...priors, [name]: value }))),
    [PRIORS],
  );
  const runs = await Promise.all(sets.map((set) => runsOf(set.cases, RUNS)));
  const measure = (priors) =>
    runs.map((ofSet) => {
      const results = ofSet.flatMap((items) => [...replay(new Rule(undefined, priors), items.slice(0, ITEMS))]);
      const [loss, accuracy, majority] = ["loss", "credit", "majorityCredit"].map((key) =>
        mean(results.map((result) => result[key])),
      );
      return { loss, accuracy, majority };
    });
  const tried = candidates.map((priors) => ({ priors, bySet: measure(priors) }));
  const bestWithout = (left) => {
    const loss = ({ bySet }) => mean(bySet.filter((_, index) => index !== left).map((figures) => figures.loss));
    return tried.reduce((best, next) => (loss(next) < loss(best) ? next : best));
  };
  const constants = ({ priors }) => Object.keys(GRID).map((name) => priors[name]);
  const shipped = measure(PRIORS);
  printTable(
    ["Set left out", ...Object.keys(GRID), "Majority %", "Those constants %", "Shipped constants %"],
    [
      ...sets.map((set, index) => {
        const best = bestWithout(index);
        const { majority, accuracy } = best.bySet[index];
        return [set.name, ...constants(best), ...[majority, accuracy, shipped[index].accuracy].map(percent)];
      }),
      ["none", ...constants(bestWithout(-1)), "", "", ""],
    ],
  );
}

/** Stops learning after so many outcomes, and scores the probabilities on the items that are left. */
async function measureThreshold(sets) {
  const usable = sets.filter((set) => set.cases.length >= 2 * RECORDS.at(-1));
  const runs = (await Promise.all(usable.map((set) => runsOf(set.cases, 2 * RUNS)))).flat();
  const rows = RECORDS.map((outcomes) => {
    const errors = runs.map((items) => {
      const rule = new Rule();
      for (const item of items.slice(0, outcomes)) rule.learn(item);
      const claims = items.slice(RECORDS.at(-1), 5 * RECORDS.at(-1)).map(({ options, votes, truth }) => {
        const { leaders, probability } = rule.predict(options, votes);
        return { probability, credit: credit(leaders, truth) };
      });
      return calibrationError(claims);
    });
    return [outcomes, mean(errors).toFixed(3), percent(mean(errors.map((error) => Number(error <= 0.1))))];
  });
  printTable(["Outcomes", "Mean calibration error", "Panels within 0.10, %"], rows);
}

const sets = setsFromArguments();
await measureThreshold(sets);
await chooseConstants(sets);
