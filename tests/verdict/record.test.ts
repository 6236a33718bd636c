import { expect, test } from "bun:test";
import { CALIBRATED_AFTER, calibrationError, interval } from "../../src/verdict/accuracy.ts";
import { Experience } from "../../src/verdict/experience.ts";
import { addsNothing } from "../../src/verdict/redundancy.ts";
import { history, rightWith, taught, votesOf } from "./cases.ts";

const panel = (...names) => votesOf(Object.fromEntries(names.map((name) => [name, ""])));
const after = (length, voters) => taught(history(length, voters), new Experience());

test.each([
  [["a@x"], 1],
  [["a@x", "b@x", "c@x"], 1.26],
  [["a@x", "b@x", "c@y"], 1.57],
  [["a@x", "b@y", "c@z"], 1.79],
])("before any outcome, %j is worth %d votes", (names, votes) => {
  expect(new Experience().overlap.effectiveVotes(panel(...names))).toBeCloseTo(votes, 2);
});

test("measured errors overrule the models' names", () => {
  const copies = { "a@x": rightWith(0.7, 1), "b@y": rightWith(0.7, 1), "c@z": rightWith(0.7, 1) };
  const apart = { "a@x": rightWith(0.7, 1), "b@x": rightWith(0.7, 2), "c@x": rightWith(0.7, 3) };
  expect(after(500, copies).overlap.effectiveVotes(panel(...Object.keys(copies)))).toBeLessThan(1.05);
  expect(after(500, apart).overlap.effectiveVotes(panel(...Object.keys(apart)))).toBeGreaterThan(2.6);
});

test("voters who have never erred tell nothing about shared errors", () => {
  const { overlap } = after(100, { "a@x": () => true, "b@x": () => true, "c@x": () => true });
  expect(overlap.effectiveVotes(panel("a@x", "b@x", "c@x"))).toBeCloseTo(1.26, 2);
  expect(overlap.errsMostWith(panel("a@x")[0], panel("b@x", "c@x"))).toBeUndefined();
});

test("a voter errs most with the one who shared most of its misses", () => {
  const { overlap } = after(20, { a: (index) => index >= 6, b: (index) => index >= 4, c: (index) => index % 5 > 0 });
  expect(overlap.errsMostWith(panel("a")[0], panel("c", "b"))).toMatchObject({ other: { voter: "b" }, misses: 4 });
});

test("a panel is calibrated once each of its voters has a full record", () => {
  const voters = { a: rightWith(0.8, 1), b: rightWith(0.7, 2) };
  expect(after(CALIBRATED_AFTER - 1, voters).isCalibrated(panel("a", "b"))).toBe(false);
  expect(after(CALIBRATED_AFTER, voters).isCalibrated(panel("a", "b"))).toBe(true);
  expect(after(CALIBRATED_AFTER, voters).isCalibrated(panel("a", "b@new"))).toBe(false);
});

test.each([
  [8, 10, 0.4902, 0.9433],
  [0, 5, 0, 0.4345],
  [20, 20, 0.8389, 1],
])("%d right of %d has Wilson's interval", (right, ballots, low, high) => {
  expect(interval({ right, ballots })).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

test("calibration error weighs each bin by its items", () => {
  const claims = [1, 1, 0].map((credit) => ({ probability: 0.9, credit })).concat({ probability: 0.6, credit: 1 });
  expect(calibrationError(claims)).toBeCloseTo((3 * (0.9 - 2 / 3) + 0.4) / 4, 12);
});

const useful = { a: rightWith(0.8, 1), b: rightWith(0.8, 2), c: rightWith(0.8, 3) };

test.each([
  ["three who err apart", 400, useful, undefined],
  ["a coin", 400, { ...useful, coin: rightWith(0.5, 4) }, "coin"],
  ["one of two copies", 400, { copy: useful.a, ...useful }, "copy"],
  ["a coin with a short record", CALIBRATED_AFTER - 1, { ...useful, coin: rightWith(0.5, 4) }, undefined],
  ["a voter who sits alone", 400, { a: useful.a }, undefined],
])("who adds nothing: %s", (_, length, voters, expected) => {
  expect(addsNothing(history(length, voters), panel(...Object.keys(voters)))?.voter).toBe(expected);
});
