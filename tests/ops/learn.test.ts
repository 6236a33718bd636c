import { expect, test } from "bun:test";
import { addPersonas, asPersona, decide } from "../support/deciding.ts";
import { inSession, Sandbox } from "../support/sandbox.ts";

async function split() {
  const box = new Sandbox();
  await addPersonas(box, "a", "b", "c", "d");
  return { box, id: await decide(box, { a: "no", b: "yes", c: "yes", d: null }) };
}

const records = async (box) =>
  Object.fromEntries(
    (await box.ljos(["personas", "--json"])).json
      .filter(({ ballots }) => ballots > 0)
      .map(({ name, right, ballots }) => [name, `${right}/${ballots}`]),
  );

test("an outcome says who was right, how the weights moved, and what an outcome is", async () => {
  const { box, id } = await split();
  const text = await box.ok(["learn", id, "--outcome", " NO "]);
  expect(text).toStartWith(`Closed ${id}: the outcome is no.`);
  const moved = (line) => new RegExp(`${line}: weight 1.00 → (-?[\\d.]+)`).exec(text)[1];
  expect(Number(moved("a was right \\(no\\)"))).toBeGreaterThan(1);
  expect(Number(moved("b was wrong \\(yes\\)"))).toBeLessThan(1);
  for (const said of [text, await box.ok(["learn", "--help"])]) expect(said).toMatch(/material\s+as\s+filed/);
  expect(await records(box)).toEqual({ a: "1/1", b: "0/1", c: "0/1" });
  expect((await box.ljos(["consensus", id, "--json"])).json).toMatchObject({ choice: "yes", outcome: "no" });
});

test("the weights that learn reports are those of the next verdict", async () => {
  const { box, id } = await split();
  const { voters } = (await box.ljos(["learn", id, "--outcome", "no", "--json"])).json;
  const next = await decide(box, { a: "no", b: "no", c: "no" });
  const weights = (list) => Object.fromEntries(list.map(({ voter, weight }) => [voter, weight]));
  expect(weights((await box.ljos(["consensus", next, "--json"])).json.ballots)).toEqual(weights(voters));
});

test("a corrected outcome leaves the record that the right one would have", async () => {
  const [mistaken, straight] = await Promise.all([split(), split()]);
  await mistaken.box.ok(["learn", mistaken.id, "--outcome", "yes"]);
  const [corrected, direct] = await Promise.all(
    [mistaken, straight].map(async ({ box, id }) => (await box.ljos(["learn", id, "--outcome", "no", "--json"])).json),
  );
  expect(corrected).toMatchObject({ change: "corrected", previous: "yes", outcome: "no" });
  const after = ({ voters }) => voters.map(({ voter, weight, record }) => ({ voter, weight, record }));
  expect(after(corrected)).toEqual(after(direct));
});

test("the same outcome again is scored once", async () => {
  const { box, id } = await split();
  await box.ok(["learn", id, "--outcome", "no"]);
  expect(await box.ok(["learn", id, "--outcome", "no"])).toContain("Nothing changed");
  expect(await records(box)).toEqual({ a: "1/1", b: "0/1", c: "0/1" });
});

test("a void decision is closed and scores nobody, even if it was scored before", async () => {
  const { box, id } = await split();
  expect(await box.ok(["learn", id, "--void"])).toBe(`Closed ${id}: it is void, and nobody is scored.`);
  expect(await box.ok(["decisions"])).toContain("closed, void");
  await box.ok(["learn", id, "--outcome", "no"]);
  expect(await box.ok(["learn", id, "--void"])).toMatch(/a is no longer scored \(no\): weight [\d.]+ → 1.00/);
  expect(await records(box)).toEqual({});
});

test("a closed decision takes no more ballots, and no longer waits in the list", async () => {
  const { box, id } = await split();
  expect(await box.ok(["decisions", "--open"])).toContain("no outcome yet");
  await box.ok(["learn", id, "--outcome", "no"]);
  const late = await box.ljos(["vote", id, "--for", "no", "--why", "late"], inSession("late"));
  expect([late.code, late.stderr]).toEqual([3, expect.stringContaining("closed")]);
  expect(await box.ok(["decisions", "--open"])).toBe("");
});

test("a ballot that was not blind is not scored", async () => {
  const box = new Sandbox();
  await addPersonas(box, "a", "b");
  const id = await decide(box, { a: "yes" });
  await box.ok(["consensus", id], inSession("b"));
  await box.ok(["vote", id, "--as", "b", "--for", "yes", "--why", "as a says"], inSession("b"));
  await box.ok(["learn", id, "--outcome", "yes"]);
  expect(await records(box)).toEqual({ a: "1/1" });
});

test.each([
  [["--outcome", "no"], asPersona("a"), 3, "A persona cannot record an outcome"],
  [["--void"], asPersona("a"), 3, "A persona cannot record an outcome"],
  [["--outcome", "maybe"], {}, 2, "The options are: yes, no"],
  [[], {}, 2, "either --outcome with one of yes, no, or --void"],
  [["--outcome", "no", "--void"], {}, 2, "either --outcome"],
])("learn %j is refused, and leaves the decision open", async (args, options, code, message) => {
  const { box, id } = await split();
  const result = await box.ljos(["learn", id, ...args], options);
  expect([result.code, result.stderr]).toEqual([code, expect.stringContaining(message)]);
  expect(await box.ok(["decisions", "--open"])).toContain(id);
});
