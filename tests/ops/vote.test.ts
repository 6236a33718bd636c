import { expect, test } from "bun:test";
import { asPersona, decide } from "../support/deciding.ts";
import { inSession, Sandbox } from "../support/sandbox.ts";

const cast = (box: Sandbox, id: string, session: string, ...more: string[]) =>
  box.ljos(["vote", id, "--for", "yes", "--why", "Fine.", "--json", ...more], inSession(session));
const verdict = async (box: Sandbox, id: string) => (await box.ljos(["consensus", id, "--json"])).json;

test("a ballot keeps its voter, session and evidence, however names and ids are typed", async () => {
  const box = new Sandbox();
  const id = await box.ok(["file", "Which?", "--options", " Redis , SQS"]);
  const why = `It's "fine"; $(not run)\n'); DROP TABLE ballots; --`;
  const args = ["--for", " redis ", "--as", "REVIEWER ", "--confidence", "0.8", "--why", "-"];
  await box.ok(["vote", id.slice(0, 5).toUpperCase(), ...args], { ...inSession("s1"), stdin: `\ufeff${why}\r\n` });
  await box.ok(["vote", id, "--abstain", "--why", "No idea."], { env: { CLAUDE_CODE_SESSION_ID: "c1" } });
  await box.ok(["vote", id, "--for", "redis", "--why", "Mine."]);
  expect(await verdict(box, id)).toMatchObject({
    id,
    title: "Which?",
    options: ["Redis", "SQS"],
    state: "decided",
    choice: "Redis",
    counts: { Redis: 2, SQS: 0 },
    outcome: null,
    missing: [],
    ballots: [
      {
        voter: "reviewer",
        choice: "Redis",
        why,
        confidence: 0.8,
        blind: true,
        session: "s1",
        evidence: "env",
        cost: null,
      },
      {
        voter: "claude",
        choice: null,
        confidence: null,
        session: "c1",
        harness: "claude",
        seconds: null,
        tokens: null,
      },
      { voter: "dev", session: "user:dev", evidence: "user", harness: null },
    ],
  });
});

test("a session casts once, and so does a persona", async () => {
  const box = new Sandbox();
  const id = await box.ok(["file", "Ship it?"]);
  await cast(box, id, "s1", "--as", "reviewer");
  for (const [session, name] of [
    ["s1", "skeptic"],
    ["s2", "reviewer"],
  ]) {
    expect(await cast(box, id, session, "--as", name)).toEqual({
      code: 3,
      stdout: "",
      stderr: expect.stringContaining("already cast"),
    });
  }
  expect((await verdict(box, id)).ballots).toHaveLength(1);
});

test.each([
  [["--for", "maybe", "--why", "x"], "yes, no"],
  [["--for", "yes", "--why", "x", "--as", "nobody"], "maintainer, reviewer, skeptic"],
  [["--for", "yes"], "needs a reason"],
  [["--for", "yes", "--why", " "], "needs a reason"],
  [["--for", "yes", "--abstain", "--why", "x"], "exactly one"],
  [["--why", "x"], "exactly one"],
  [["--for", "yes", "--why", "x", "--confidence", "80"], "from 0 to 1"],
])("%j is bad input, and stores nothing", async (args, message) => {
  const box = new Sandbox();
  const id = await box.ok(["file", "Ship it?"]);
  expect(await box.ljos(["vote", id, ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect((await verdict(box, id)).ballots).toEqual([]);
});

test("an unknown id lists the valid ones", async () => {
  const box = new Sandbox();
  const id = await box.ok(["file", "Ship it?"]);
  for (const wrong of ["d-uuuu", "%", ""]) {
    expect(await cast(box, wrong, "s1")).toMatchObject({ code: 2, stderr: expect.stringContaining(id) });
  }
});

test("a ballot cast after a look is kept, shown as not blind, and not counted", async () => {
  const box = new Sandbox();
  const [id, other] = [await box.ok(["file", "Ship it?"]), await box.ok(["file", "And this?"])];
  await box.ljos(["consensus", id], inSession("early"));
  await box.ok(["vote", id, "--for", "no", "--why", "x"], inSession("first"));
  await box.ok(["consensus", id], inSession("late"));
  const late = await box.ok(["vote", id, "--for", "yes", "--why", "x"], inSession("late"));
  expect(late).toContain("not blind");
  // A look at an empty decision saw nothing, and a look at one decision is not a look at another.
  expect((await cast(box, id, "early")).json.blind).toBe(true);
  expect((await cast(box, other, "late")).json.blind).toBe(true);
  const { counts, ballots } = await verdict(box, id);
  expect([counts, ballots.map(({ blind }) => blind)]).toEqual([{ yes: 1, no: 1 }, [true, false, true]]);
});

test("a withdrawn ballot can be cast again, and is not blind if its session or persona looked meanwhile", async () => {
  const box = new Sandbox();
  const id = await decide(box, { reviewer: "no", skeptic: "no" });
  const withdraw = (session: string) => box.ljos(["vote", id, "--withdraw"], inSession(session));
  expect((await withdraw("a stranger")).code).toBe(3);
  expect((await withdraw("reviewer")).code).toBe(0);
  expect((await box.ljos(["consensus", id], asPersona("reviewer"))).code).toBe(3);
  expect((await cast(box, id, "reviewer", "--as", "reviewer")).json.blind).toBe(true);
  await box.ljos(["consensus", id], asPersona("reviewer"));
  await withdraw("reviewer");
  expect((await cast(box, id, "another session", "--as", "reviewer")).json.blind).toBe(false);
});

test("nobody casts for a check", async () => {
  const box = new Sandbox();
  await box.ok(["persona", "tests", "--check", "false"]);
  expect((await cast(box, await box.ok(["file", "Ship it?"]), "s1", "--as", "tests")).code).toBe(3);
});
