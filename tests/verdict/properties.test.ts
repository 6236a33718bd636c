import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { Experience } from "../../src/verdict/experience.ts";
import { mostBacked, replay } from "../../src/verdict/replay.ts";
import { Rule } from "../../src/verdict/rule.ts";
import { anyCase, anyHistory, history, rightWith, SEEDED, taught } from "./cases.ts";

const holds = (...parts) => fc.assert(fc.property(...parts), SEEDED);
const replayed = (cases) => [...replay(new Rule(), cases)];
const scrambled = (salt) => (text) => `${Bun.hash(`${salt} ${text}`)}`;

function expectSame(actual, expected, rename = (option) => option) {
  expect(actual.map((result) => result.choice)).toEqual(expected.map(({ choice }) => choice && rename(choice)));
  for (const [index, { probability }] of actual.entries()) {
    expect(probability).toBeCloseTo(expected[index].probability, 9);
  }
}

test("with no outcomes the leaders are the majority's", async () => {
  await holds(fc.oneof(anyCase(), anyCase(200)), ({ options, votes }) => {
    expect(new Rule().predict(options, votes).leaders.sort()).toEqual(mostBacked(votes).sort());
  });
});

test("the order of ballots and options changes nothing", async () => {
  await holds(anyHistory, fc.nat(), (cases, salt) => {
    const reordered = cases.map((item, index) => {
      const rank = (value) => scrambled(salt + index)(JSON.stringify(value));
      const shuffle = (values) => values.toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
      return { ...item, options: shuffle(item.options), votes: shuffle(item.votes) };
    });
    expectSame(replayed(reordered), replayed(cases));
  });
});

test("the names of voters, models and options change nothing", async () => {
  await holds(anyHistory, fc.nat(), (cases, salt) => {
    const rename = scrambled(salt);
    const renamed = cases.map(({ options, votes, truth }) => ({
      options: options.map(rename),
      votes: votes.map((vote) => ({
        voter: rename(vote.voter),
        model: rename(vote.model),
        choice: rename(vote.choice),
      })),
      truth: rename(truth),
    }));
    expectSame(replayed(renamed), replayed(cases), rename);
  });
});

test("changing an outcome changes neither its own prediction nor an earlier one", async () => {
  await holds(anyHistory, fc.nat(), (cases, pick) => {
    const at = pick % cases.length;
    const changed = cases.with(at, { ...cases[at], truth: cases[at].options.find((one) => one !== cases[at].truth) });
    const stated = (items) => replayed(items).map(({ choice, probability }) => ({ choice, probability }));
    expect(stated(changed).slice(0, at + 1)).toEqual(stated(cases).slice(0, at + 1));
  });
});

test("probabilities sum to 1 and stay finite beside a voter who is always right, or always wrong", async () => {
  await holds(fc.boolean(), fc.integer({ min: 1, max: 1000 }), fc.nat(4), anyCase(), (right, length, others, next) => {
    const rest = Array.from({ length: others }, (_, index) => [`v${index + 1}@m1`, rightWith(0.7, index)]);
    const cases = history(length, { "v0@m1": () => right, ...Object.fromEntries(rest) });
    const rule = taught(cases);
    for (const { options, votes } of [next, cases[0]]) {
      const { probabilities, weights } = rule.predict(options, votes);
      expect([...probabilities, ...weights].every(Number.isFinite)).toBe(true);
      expect(probabilities.every((probability) => probability > 0 && probability < 1)).toBe(true);
      expect(probabilities.reduce((a, b) => a + b)).toBeCloseTo(1, 12);
    }
  });
});

test("two voters who have always agreed tie when they split", async () => {
  await holds(anyHistory, (cases) => {
    const twins = (choice, other) => [
      { voter: "left", model: null, choice },
      { voter: "right", model: null, choice: other },
    ];
    const shared = cases.map((item) => ({
      ...item,
      votes: [...item.votes, ...twins(item.options[0], item.options[0])],
    }));
    const { leaders, probabilities } = taught(shared).predict(["o0", "o1"], twins("o0", "o1"));
    expect({ leaders, probabilities }).toEqual({ leaders: ["o0", "o1"], probabilities: [0.5, 0.5] });
  });
});

test("an experience that is saved and restored goes on exactly as one that never was", async () => {
  await holds(anyHistory, fc.nat(), (cases, pick) => {
    const at = pick % (cases.length + 1);
    const restored = new Experience(taught(cases.slice(0, at), new Experience()).save());
    const [resumed, whole] = [taught(cases.slice(at), restored), taught(cases, new Experience())];
    const [{ options, votes }] = cases;
    expect(resumed.rule.predict(options, votes)).toEqual(whole.rule.predict(options, votes));
    expect(resumed.overlap.effectiveVotes(votes)).toBe(whole.overlap.effectiveVotes(votes));
  });
});

test("a panel is worth between one vote and its size, in any order", async () => {
  await holds(anyHistory, (cases) => {
    const { overlap } = taught(cases, new Experience());
    const { votes } = cases[0];
    expect(overlap.effectiveVotes(votes)).toBeWithin(1, votes.length + 1e-9);
    expect(overlap.effectiveVotes(votes.toReversed())).toBe(overlap.effectiveVotes(votes));
  });
});
