import { expect, test } from "bun:test";
import { addPersonas, decide } from "../support/deciding.ts";
import { addHistory } from "../support/history.ts";
import { inSession, Sandbox } from "../support/sandbox.ts";
import { history, rightWith, votesOf } from "../verdict/cases.ts";

async function verdictOn(box, choices, filing?) {
  const id = await decide(box, choices, filing);
  const [text, json] = [await box.ljos(["consensus", id]), await box.ljos(["consensus", id, "--json"])];
  return { ...json.json, code: json.code, text: text.stdout, headline: text.stdout.split("\n")[1] };
}

async function panel(names, cases = []) {
  const box = new Sandbox();
  await addPersonas(box, ...names);
  await addHistory(box, cases);
  return box;
}

const SHIPPING = ["Ship it?", "--options", "ship,hold"];
const UNEVEN = { a: (index) => index % 10 > 0, b: (index) => index % 3 > 0, c: (index) => index % 4 < 2 };

test("with no outcomes the verdict is the count, with what it is worth and no percentage", async () => {
  const verdict = await verdictOn(await panel(["a@m", "b@m", "c@m"]), { a: "ship", b: "ship", c: "hold" }, SHIPPING);
  expect(verdict.headline).toBe(
    "ship, 2 to 1. All three ran on one model, so this is worth about 1.3 independent votes.",
  );
  expect(verdict).toMatchObject({ choice: "ship", calibrated: false, effectiveVotes: expect.closeTo(1.26, 2) });
  expect(verdict.probability).toBeWithin(0.51, 0.9);
  expect(verdict.ballots.map(({ weight }) => weight)).toEqual([1, 1, 1]);
  expect(verdict.text).toContain("c dissents: hold");
});

test("different models are worth more, and a tie is a tie", async () => {
  const verdict = await verdictOn(await panel(["a@x", "b@y", "c@z"]), { a: "yes", b: "no", c: null });
  expect(verdict).toMatchObject({ state: "tie", choice: null, code: 4, effectiveVotes: expect.closeTo(1.49, 2) });
  expect(verdict.headline).toStartWith("A tie: yes 1, no 1. They ran on 2 models");
  expect(verdict.ballots[2].weight).toBe(0);
});

test("when the weights overrule the count, the text says why and shows the dissent", async () => {
  const verdict = await verdictOn(
    await panel(["a", "b", "c"], history(30, UNEVEN)),
    { a: "hold", b: "ship", c: "ship" },
    SHIPPING,
  );
  expect(verdict).toMatchObject({ choice: "hold", counts: { ship: 2, hold: 1 }, calibrated: false });
  expect(verdict.headline).toStartWith(
    "hold, against a count of 2 to 1 for ship: the weights overrule it. " +
      "On past outcomes, a (27 of 30 right) outweighs b (20 of 30 right) and c (16 of 30 right).",
  );
  expect(verdict.text).toMatch(/b dissents: ship +\(weight [\d.]+\)/);
  expect(verdict.text).not.toContain("%");
});

test("when a lean overrules the count, the text does not credit the voter", async () => {
  const wary = (seed, index) => (index % 4 === 0 || !rightWith(0.6, seed)(index) ? "hold" : "ship");
  const cases = Array.from({ length: 200 }, (_, index) => ({
    options: ["ship", "hold"],
    votes: votesOf({ a: wary(1, index), b: wary(2, index), c: wary(3, index) }),
    truth: index % 4 === 0 ? "hold" : "ship",
  }));
  const verdict = await verdictOn(await panel(["a", "b", "c"], cases), { a: "hold", b: "hold", c: "ship" }, SHIPPING);
  expect(verdict.headline).toContain("ship was right more often than the ballots for it suggested");
});

test("a full record brings the percentage, and a new model takes it away again", async () => {
  const box = await panel(["a", "b", "c"], history(50, UNEVEN));
  const verdict = await verdictOn(box, { a: "yes", b: "yes", c: "no" });
  expect(verdict.calibrated).toBe(true);
  expect(verdict.headline).toEndWith(`yes is ${Math.round(100 * verdict.probability)}% likely to be right.`);

  await box.ok(["persona", "a", "--model", "new"]);
  const moved = await verdictOn(box, { a: "yes", b: "yes", c: "no" });
  expect(moved.calibrated).toBe(false);
  expect(moved.text).not.toContain("%");
  expect(moved.ballots[0].record).toEqual({ ballots: 0, right: 0 });
  expect(moved.ballots[0].weight).toBeLessThan(verdict.ballots[0].weight);
});

test("stated confidence is shown and does not weigh", async () => {
  const box = new Sandbox();
  const id = await box.ok(["file", "Ship it?"]);
  for (const [choice, confidence] of Object.entries({ yes: "0.99", no: "0.51" })) {
    await box.ok(["vote", id, "--for", choice, "--why", "so", "--confidence", confidence], inSession(choice));
  }
  const { code, stdout } = await box.ljos(["consensus", id]);
  expect([code, stdout]).toEqual([4, expect.stringContaining("confidence 0.99")]);
});
