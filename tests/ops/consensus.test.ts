import { expect, test } from "bun:test";
import { asPersona, decide } from "../support/deciding.ts";
import { BINARY, inSession, Sandbox, until } from "../support/sandbox.ts";

const ALL = ["--with", "reviewer,skeptic,maintainer"];

test.each([
  ["a majority", { reviewer: "yes", skeptic: "no", maintainer: "yes" }, ALL, "decided", 0, 0],
  ["the other option", { reviewer: "no" }, [], "decided", 0, 5],
  ["a tie", { reviewer: "yes", skeptic: "no" }, [], "tie", 4, 4],
  ["nobody", {}, [], "no-quorum", 4, 4],
  ["one of three", { reviewer: "yes" }, ALL, "no-quorum", 4, 4],
  ["two of three", { reviewer: "yes", skeptic: "yes" }, ALL, "decided", 0, 4],
  [
    "two of three, with a quorum of two",
    { reviewer: "yes", skeptic: "yes" },
    [...ALL, "--quorum", "2"],
    "decided",
    0,
    0,
  ],
  ["an abstention, which makes up the quorum", { reviewer: "yes", skeptic: null }, ["--quorum", "2"], "decided", 0, 0],
  ["abstentions alone", { reviewer: null }, [], "no-quorum", 4, 4],
])("%s", async (_, choices, flags, state, exit, gated) => {
  const box = new Sandbox();
  const id = await decide(box, choices, ["Ship it?", ...flags]);
  const { code, json } = await box.ljos(["consensus", id, "--json"]);
  expect([json.state, code, json.choice === null]).toEqual([state, exit, state !== "decided"]);
  expect((await box.ljos(["consensus", id, "--require", "YES"])).code).toBe(gated);
});

test("the text has the dissent first, and who is missing", async () => {
  const box = new Sandbox();
  await box.ok(["persona", "dba", "--view", "Locks."]);
  const id = await decide(box, { maintainer: "yes", reviewer: "yes", skeptic: "no" }, ["Ship it?", "--with", "dba"]);
  expect(await box.ok(["consensus", id])).toMatch(
    /yes, 2 to 1.*skeptic dissents: no.*maintainer says yes.*dba is missing/s,
  );
});

test("an option may have any name", async () => {
  const box = new Sandbox();
  const id = await decide(box, { reviewer: "__proto__" }, ["Which?", "--options", "__proto__,constructor"]);
  const { json } = await box.ljos(["consensus", id, "--json"]);
  expect([json.choice, Object.entries(json.counts)]).toEqual([
    "__proto__",
    [
      ["__proto__", 1],
      ["constructor", 0],
    ],
  ]);
});

test("--wait returns when the roster has cast, and is no look until then", async () => {
  const box = new Sandbox();
  const id = await decide(box, { reviewer: "yes" }, ["Ship it?", "--with", "reviewer,skeptic"]);
  const waiting = box.start(["sh", "-c", `exec "$0" consensus ${id} --wait --json 2>progress`, BINARY]);
  await until("the wait", () => box.exists("project/progress") && box.read("project/progress").includes("skeptic"));
  expect((await box.ljos(["vote", id, "--for", "yes", "--why", "x", "--json"])).json.blind).toBe(true);
  await box.ok(["vote", id, "--for", "yes", "--why", "x", "--as", "skeptic"], inSession("s"));
  expect((await waiting.result).json.counts).toEqual({ yes: 3, no: 0 });
});

test("--wait gives up at its timeout, and turns away a persona that has not cast", async () => {
  const box = new Sandbox();
  const id = await decide(box, { reviewer: "yes" }, ["Ship it?", ...ALL]);
  const { code, json } = await box.ljos(["consensus", id, "--wait", "--timeout", "0.2", "--json"]);
  expect([code, json.missing.map(({ voter }) => voter)]).toEqual([4, ["maintainer", "skeptic"]]);
  expect((await box.ljos(["consensus", id, "--wait"], asPersona("skeptic"))).code).toBe(3);
});
