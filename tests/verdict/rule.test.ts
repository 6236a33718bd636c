import { expect, test } from "bun:test";
import { calibrationError, mean } from "../../src/verdict/accuracy.ts";
import { replay } from "../../src/verdict/replay.ts";
import { Rule } from "../../src/verdict/rule.ts";
import { history, rightWith, taught, votesOf } from "./cases.ts";

const leaders = (rule, choices, options = ["yes", "no"]) => rule.predict(options, votesOf(choices)).leaders;
const accuracy = (results, figure = "credit") => mean(results.map((result) => result[figure]));

test("a voter who has been right outweighs two who have not, on options that are new", () => {
  const rule = taught(history(30, { a: rightWith(0.95, 1), b: rightWith(0.55, 2), c: rightWith(0.55, 3) }));
  expect(leaders(rule, { a: "redis", b: "sqlite", c: "sqlite" }, ["sqlite", "redis", "files"])).toEqual(["redis"]);
});

test("a record stays behind when the model changes", () => {
  const rule = taught(history(30, { "a@old": () => true, b: rightWith(0.6, 2), c: rightWith(0.6, 3) }));
  const [moved, stranger] = ["a@new", "z@new"].map((name) => rule.weights(votesOf({ [name]: "", b: "", c: "" }))[0]);
  expect(moved).toBe(stranger);
  expect(moved).toBeLessThan(rule.weights(votesOf({ "a@old": "", b: "", c: "" }))[0] / 2);
});

test("equal records tie, whoever was right last", () => {
  const rule = taught(history(6, { a: (index) => index < 3, b: (index) => index >= 3 }));
  expect(leaders(rule, { a: "yes", b: "no" })).toEqual(["yes", "no"]);
});

test("a panel that cries wolf needs more than a bare majority, and still wins when it agrees", () => {
  const wary = (seed) => (index) => (index % 4 === 0 || !rightWith(0.6, seed)(index) ? "hold" : "ship");
  const cases = Array.from({ length: 200 }, (_, index) => ({
    options: ["ship", "hold"],
    votes: votesOf({ a: wary(1)(index), b: wary(2)(index), c: wary(3)(index) }),
    truth: index % 4 === 0 ? "hold" : "ship",
  }));
  expect(leaders(taught(cases), { a: "hold", b: "hold", c: "ship" }, ["ship", "hold"])).toEqual(["ship"]);
  expect(leaders(taught(cases), { a: "hold", b: "hold", c: "hold" }, ["ship", "hold"])).toEqual(["hold"]);
});

test("an option that nobody chose never wins, even against a voter who is always wrong", () => {
  const prediction = taught(history(50, { a: () => false })).predict(["yes", "no"], votesOf({ a: "yes" }));
  expect(prediction.leaders).toEqual(["yes"]);
  expect(prediction.probability).toBeLessThan(0.2);
});

test("five copies of the weakest voter sink the majority and not the rule", () => {
  const panel = { a: rightWith(0.85, 1), b: rightWith(0.8, 2), c: rightWith(0.75, 3), weak: rightWith(0.55, 4) };
  const copies = Object.fromEntries([1, 2, 3, 4, 5].map((copy) => [`copy${copy}`, panel.weak]));
  const [plain, cloned] = [panel, { ...panel, ...copies }].map((voters) => [
    ...replay(new Rule(), history(1000, voters)),
  ]);
  expect(accuracy(cloned, "majorityCredit")).toBeLessThan(0.6);
  expect(accuracy(cloned)).toBeGreaterThan(accuracy(plain) - 0.01);
  expect(calibrationError(cloned)).toBeLessThan(0.05);
});

test("in a crowd of 2,000 who each answer a few items, the rule beats the majority", () => {
  const cases = history(6000, {}).map((item, index) => {
    const workers = new Set([0, 1, 2, 3, 4].map((seat) => Number(Bun.hash(`${index}/${seat}`) % 2000n)));
    const pick = (worker) => (rightWith(worker % 2 ? 0.9 : 0.5, worker)(index) ? item.truth : ["yes", "no"][index % 2]);
    return { ...item, votes: votesOf(Object.fromEntries([...workers].map((worker) => [worker, pick(worker)]))) };
  });
  const results = [...replay(new Rule(), cases)];
  expect(accuracy(results)).toBeGreaterThan(accuracy(results, "majorityCredit") + 0.01);
});

test("a crowd of 1,000 equal voters on every item does as well as its majority", () => {
  const crowd = Array.from({ length: 1000 }, (_, worker) => [worker, rightWith(0.55, worker)]);
  const results = [...replay(new Rule(), history(100, Object.fromEntries(crowd)))];
  expect(accuracy(results)).toBeGreaterThanOrEqual(accuracy(results, "majorityCredit") - 0.01);
});

test("options that never recur take no lasting room", () => {
  const cases = Array.from({ length: 1000 }, (_, index) => ({
    options: [`a${index}`, `b${index}`],
    votes: votesOf({ a: `a${index}`, b: `b${index}` }),
    truth: `a${index}`,
  }));
  expect(taught(cases).save().belief.terms.length).toBeLessThan(100);
});
