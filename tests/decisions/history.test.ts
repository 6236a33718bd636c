import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { addPersonas, decide } from "../support/deciding.ts";
import { addHistory, editStore, pastBallot, pastId, pastTime, STORE } from "../support/history.ts";
import { Sandbox } from "../support/sandbox.ts";
import { history, rightWith, taught } from "../verdict/cases.ts";

const VOTERS = { a: rightWith(0.9, 1), b: rightWith(0.7, 2), c: rightWith(0.6, 3) };
const CASES = history(1200, VOTERS);
const LAST = CASES.length - 1;

async function withHistory(cases = CASES) {
  const box = new Sandbox();
  await addPersonas(box, "a", "b", "c");
  await addHistory(box, cases);
  return box;
}

const verdict = async (box, id) => (await box.ljos(["consensus", id, "--json"])).json;
const opposite = (index) => (CASES[index].truth === "yes" ? "no" : "yes");
const forget = (box) => editStore(box, (_, db) => db.run("DELETE FROM snapshots"));

function snapshots(box) {
  using db = new Database(box.path(STORE));
  return db.query("SELECT at FROM snapshots").all().length;
}

test("a verdict is the rule's prediction from earlier outcomes, which is also the backtest's", async () => {
  const box = await withHistory();
  const { predictions } = (await box.ljos(["backtest", "--json"])).json;
  for (const index of [LAST, 0, 1, 499, 500, 501, 730, LAST]) {
    const { leaders, probability } = taught(CASES.slice(0, index)).predict(CASES[index].options, CASES[index].votes);
    expect(await verdict(box, pastId(index))).toMatchObject({ choice: leaders[0], probability });
    expect(predictions[index]).toEqual({ item: pastId(index), choice: leaders[0], probability });
  }
  expect(snapshots(box)).toBeGreaterThan(2);
});

test("a verdict stays the same after later outcomes, corrections and its own outcome", async () => {
  const box = await withHistory();
  const id = await decide(box, { a: "yes", b: "no", c: "no" });
  const first = await verdict(box, id);
  await box.ok(["learn", await decide(box, { a: "yes", b: "no" }), "--outcome", "no"]);
  await box.ok(["learn", pastId(3), "--outcome", opposite(3)]);
  await box.ok(["learn", pastId(700), "--void"]);
  expect(await verdict(box, id)).toEqual(first);
  await box.ok(["learn", id, "--outcome", "no"]);
  expect(await verdict(box, id)).toEqual({ ...first, outcome: "no" });
  await forget(box);
  expect(await verdict(box, id)).toEqual({ ...first, outcome: "no" });
});

test("a correction counts for later verdicts, and its replay leaves earlier ones alone", async () => {
  const box = await withHistory();
  const earlier = await verdict(box, pastId(1100));
  await box.ok(["learn", pastId(600), "--outcome", opposite(600)]);
  const id = await decide(box, { a: "yes", b: "no", c: "no" });
  const { ballots, probability } = await verdict(box, id);
  const rule = taught(CASES.with(600, { ...CASES[600], truth: opposite(600) }));
  expect(probability).toBe(rule.predict(["yes", "no"], ballots).probability);
  expect(await verdict(box, pastId(1100))).toEqual(earlier);
});

test.each([
  ["an earlier correction", "outcomes", { decision: pastId(600), id: "p", outcome: null, at: pastTime(1100) }],
  ["an earlier outcome", "outcomes", { decision: pastId(600), id: "p", outcome: "no", at: pastTime(600) + 2 }],
  ["a ballot", "ballots", pastBallot(600, { voter: "d", model: null, choice: "yes" }, 3)],
  ["a withdrawal", "withdrawals", { decision: pastId(600), ballot: "b0", at: pastTime(600) + 9 }],
  ["a look", "looks", { decision: pastId(600), id: "l", session: "s", persona: "b", at: pastTime(600) }],
])("after a merge brings %s, a verdict is the one that a cold replay gives", async (_, table, row) => {
  const box = await withHistory();
  const before = await verdict(box, pastId(LAST));
  await editStore(box, (add) => add(table, row));
  const warm = await verdict(box, pastId(LAST));
  expect(warm).not.toEqual(before);
  await forget(box);
  expect(warm).toEqual(await verdict(box, pastId(LAST)));
});

test("a merged ballot from after the outcome is not scored, and its verdict does not know that outcome", async () => {
  const box = await withHistory(CASES.slice(0, 3));
  const later = await verdict(box, pastId(2));
  const late = { ...pastBallot(0, { voter: "d", model: null, choice: "yes" }, 3), at: pastTime(1) };
  await editStore(box, (add) => add("ballots", late));
  expect(await verdict(box, pastId(2))).toEqual(later);
  expect((await verdict(box, pastId(0))).ballots.map(({ record }) => record.ballots)).toEqual([0, 0, 0, 0]);
});

test("when another machine's clock runs ahead, outcomes and ballots still count in the order they were made", async () => {
  const box = await withHistory([]);
  const [ahead, closing] = [await decide(box, {}), await decide(box, { a: "yes" })];
  const ballot = pastBallot(0, { voter: "a", model: null, choice: "yes" }, 0);
  await editStore(box, (add) => add("ballots", { ...ballot, decision: ahead, at: Date.now() + 86_400_000 }));
  await box.ok(["learn", closing, "--outcome", "yes"]);
  expect((await verdict(box, ahead)).ballots[0].record.ballots).toBe(0);
  expect((await verdict(box, await decide(box, { a: "yes" }))).ballots[0].record.ballots).toBe(1);
});

test("a store that cannot be written gives the same verdict, without snapshots", async () => {
  const box = await withHistory();
  using writer = new Database(box.path(STORE));
  writer.run("BEGIN IMMEDIATE");
  const locked = await verdict(box, pastId(LAST));
  writer.run("ROLLBACK");
  expect(snapshots(box)).toBe(0);
  expect(locked).toEqual(await verdict(box, pastId(LAST)));
});
