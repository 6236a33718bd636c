// Histories for the verdict's tests.
import * as fc from "fast-check";
import { Rule } from "../../src/verdict/rule.ts";

export const SEEDED = { seed: 20261, numRuns: 200 };

/** Votes from `{ voter: choice }`. A name such as `a@opus` has a model. */
export const votesOf = (choices: Record<string, string>) =>
  Object.entries(choices).map(([name, choice]) => {
    const [voter, model = null] = name.split("@");
    return { voter, model, choice };
  });

/** A yes-or-no history in which the truth alternates. `isRight` says who gets which question right. */
export const history = (length: number, isRight: Record<string, (index: number) => boolean>) =>
  Array.from({ length }, (_, index) => {
    const [truth, other] = index % 2 ? ["yes", "no"] : ["no", "yes"];
    const choices = Object.entries(isRight).map(([name, right]) => [name, right(index) ? truth : other]);
    return { options: ["yes", "no"], votes: votesOf(Object.fromEntries(choices)), truth };
  });

/** Right with that probability, the same way for the same seed. */
export const rightWith = (probability: number, seed: number) => (index: number) =>
  Number(Bun.hash(`${seed} ${index}`) % 1000n) < 1000 * probability;

export function taught(cases, learner = new Rule()) {
  for (const item of cases) learner.learn(item);
  return learner;
}

/** Any question among so many voters and options. Voters come and go and change their model, and one may vote twice. */
export function anyCase(voters = 6, options = 5) {
  const names = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}${index}`);
  return fc
    .record({
      options: fc.shuffledSubarray(names("o", options), { minLength: 2, maxLength: 5 }),
      panel: fc.shuffledSubarray(names("v", voters), { minLength: 1 }),
      picks: fc.array(fc.nat(59), { minLength: voters + 1, maxLength: voters + 1 }),
    })
    .map(({ options, panel, picks }) => ({
      options,
      votes: panel.map((voter, index) => ({
        voter: voter === "v1" ? "v2" : voter,
        model: picks[index] < 50 ? "m1" : "m2",
        choice: options[picks[index] % options.length],
      })),
      truth: options[picks[voters] % options.length],
    }));
}

/** Small panels, and crowds that overflow the block of covariances. */
export const anyHistory = fc.oneof(
  { weight: 4, arbitrary: fc.array(anyCase(), { minLength: 1, maxLength: 40, size: "max" }) },
  { weight: 1, arbitrary: fc.array(anyCase(110, 60), { minLength: 1, maxLength: 20, size: "max" }) },
);
