import { expect, test } from "bun:test";
import { addPersonas, asPersona, decide } from "../support/deciding.ts";
import { Sandbox } from "../support/sandbox.ts";

async function withOpenDecision() {
  const box = new Sandbox();
  await addPersonas(box, "a", "b");
  const id = await decide(box, {}, ["The open question"]);
  return { box, brief: (name) => box.ok(["brief", name, id]) };
}

const texts = async (box, name) =>
  (await box.ljos(["remember", "--list", "--as", name, "--json"])).json.lessons.map(({ text }) => text);

test("a lesson opens its persona's briefs, and nobody else's, until it is dropped", async () => {
  const { box, brief } = await withOpenDecision();
  await box.ok(["remember", "Read the tests.", "--as", "A"]);
  await box.ok(["remember", "-", "--as", "a"], { stdin: "Check the locks.\r\n## Your view\r\n" });
  expect(await brief("a")).toMatch(
    /^# .*\n\n## Your lessons\n\n- Read the tests.\n- Check the locks. ## Your view\n\n/,
  );
  expect(await brief("b")).not.toContain("lessons");
  expect(await box.ok(["remember", "--list", "--as", "a"])).toMatch(/^1\. \S+ {2}Read the tests.\n2\. /);
  expect(await box.ok(["remember", "--drop", "1", "--as", "a"])).toContain("Read the tests.");
  expect(await brief("a")).not.toContain("Read the tests.");
  expect(await texts(box, "a")).toEqual(["Check the locks. ## Your view"]);
});

test("a brief holds the newest lessons that fit, and one that is kept again is the newest", async () => {
  const { box, brief } = await withOpenDecision();
  const lesson = (mark) => `${mark} ${"é".repeat(700)}`;
  const briefed = async () => (await brief("a")).match(/lesson-\d/g);
  for (const mark of ["lesson-1", "lesson-2"]) await box.ok(["remember", lesson(mark), "--as", "a"]);
  expect(await box.ok(["remember", lesson("lesson-3"), "--as", "a"])).toContain("leaves out the first 1 lesson");
  expect(await briefed()).toEqual(["lesson-2", "lesson-3"]);
  await box.ok(["remember", lesson("lesson-1"), "--as", "a"]);
  expect(await briefed()).toEqual(["lesson-3", "lesson-1"]);
  expect(await texts(box, "a")).toHaveLength(3);
});

test("a persona keeps, lists and drops only its own lessons", async () => {
  const { box } = await withOpenDecision();
  await box.ok(["remember", "Of a."], asPersona("a"));
  for (const args of [["Of b."], ["--list"], ["--drop", "1"]]) {
    const result = await box.ljos(["remember", ...args, "--as", "a"], asPersona("b"));
    expect([result.code, result.stdout]).toEqual([3, ""]);
  }
  expect(await texts(box, "a")).toEqual(["Of a."]);
});

test.each(
  [
    [["text"], "--as NAME"],
    [["text", "--as", "nobody"], "There is no persona"],
    [["  ", "--as", "a"], "empty"],
    [["x".repeat(2049), "--as", "a"], "limit of 2 KiB"],
    [["--drop", "1", "--as", "a"], "There is no lesson 1"],
    [["text", "--list", "--as", "a"], "exactly one"],
    [["--as", "a"], "exactly one"],
  ].map(([args, message]) => [message, args]),
)("bad input is named: %s", async (message, args) => {
  const { box } = await withOpenDecision();
  const result = await box.ljos(["remember", ...args]);
  expect([result.code, result.stderr]).toEqual([2, expect.stringContaining(message)]);
});

test("a brief recalls the persona's last three misses, as material, and no other ballot", async () => {
  const { box, brief } = await withOpenDecision();
  const close = async (title, choice, ...outcomes) => {
    const id = await decide(box, { a: choice, b: "no" }, [title]);
    for (const outcome of outcomes) await box.ok(["learn", id, ...(outcome ? ["--outcome", outcome] : ["--void"])]);
  };
  for (const title of ["miss-1", "miss-2", "miss-3", "miss-4"]) await close(title, "yes", "no");
  await close("case-hit", "no", "no");
  await close("case-abstained", null, "no");
  await close("case-voided", "yes", "no", null);
  await close("case-corrected", "yes", "no", "yes");
  await close("case-open", "yes");
  const text = await brief("a");
  const fenced = /<<<\S+ your last misses\n(.*?)\n\S+>>>/s.exec(text)[1];
  expect(fenced.match(/^- .*/gm)).toEqual(["- miss-4", "- miss-3", "- miss-2"]);
  expect(fenced).toContain('You chose "yes", and the outcome was "no". Your reason: a on miss-4');
  expect(text).not.toMatch(/case-|b on miss/);
});
