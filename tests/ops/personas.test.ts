import { expect, test } from "bun:test";
import { addPersonas, decide } from "../support/deciding.ts";
import { addHistory } from "../support/history.ts";
import { Sandbox } from "../support/sandbox.ts";
import { history, rightWith } from "../verdict/cases.ts";

const entries = async (box) =>
  Object.fromEntries((await box.ljos(["personas", "--json"])).json.map((entry) => [entry.name, entry]));

test("each persona has its record, and one that copies another is pointed out", async () => {
  const box = new Sandbox();
  await addPersonas(box, "a", "b", "c", "echo");
  const a = (index) => index % 5 > 0;
  const echo = (index) => a(index) && index % 7 > 0;
  await addHistory(box, history(200, { a, b: rightWith(0.8, 2), c: rightWith(0.8, 3), echo }));
  const all = await entries(box);
  expect(all.a).toMatchObject({ ballots: 200, accuracy: 0.8, errsWith: { persona: "echo", misses: 40 } });
  expect(all.a.weight).toBeGreaterThan(all.echo.weight);
  expect(Object.keys(all).filter((name) => all[name].addsNothing)).toEqual(["echo"]);
  const text = await box.ok(["personas"]);
  expect(text).toMatch(/^a +200 +80% \(74% to 85%\) +[\d.]+ +echo \(40 times\)/m);
  expect(text).toContain("echo adds nothing to the panel");

  await box.ok(["persona", "a", "--retire"]);
  expect((await entries(box)).echo.addsNothing).toBe(false);
});

test("a record belongs to a persona on a model", async () => {
  const box = new Sandbox();
  await addPersonas(box, "a@new");
  await addHistory(box, history(10, { "a@old": () => true }));
  await box.ok(["learn", await decide(box, { a: "yes" }), "--outcome", "no"]);
  const otherModels = [{ model: "old", ballots: 10, right: 10 }];
  expect((await entries(box)).a).toMatchObject({ scoredOn: "new", ballots: 1, accuracy: 0, otherModels });
});

test("a ballot on an open decision changes nothing in the list", async () => {
  const box = new Sandbox();
  await addPersonas(box, "a", "b");
  await addHistory(box, history(5, { a: () => true }));
  const before = await entries(box);
  await decide(box, { a: "yes", b: "no" });
  expect(await entries(box)).toEqual(before);
  expect(before.b).toMatchObject({ ballots: 0, accuracy: null, interval: null, weight: null });
});
