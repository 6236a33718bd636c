// Whatever a release wrote must open in every later one.
import { describe, expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { query, STORE } from "../exchange/records.ts";
import { cast, REF, Team } from "../exchange/team.ts";
import { ROOT, Sandbox } from "../support/sandbox.ts";

const FIXTURES = `${ROOT}/tests/fixtures`;
const releases = readdirSync(FIXTURES).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

/** The record of `write-fixtures.ts`: it reads as it was written, and takes a new ballot. */
async function expectRecord(box: Sandbox) {
  const [open, closed] = (await box.ljos(["decisions", "--all", "--json"])).json;
  expect([open.title, closed.title]).toEqual(["Drop the old endpoint?", "Ship the login fix?"]);
  const verdict = (await box.ljos(["consensus", closed.id, "--json"])).json;
  expect(verdict).toMatchObject({ choice: "ship", counts: { ship: 2, hold: 1 }, outcome: "ship" });
  expect(verdict.ballots[2]).toMatchObject({ voter: "skeptic", why: "A null name throws.", confidence: 0.6 });
  expect(await box.ok(["report", closed.id, "--format", "html"])).toContain("Trims the name.");
  expect((await box.ljos(["consensus", open.id, "--json"])).json.missing[0].reason).toContain("not seated");
  await cast(box, open.id, "skeptic");
  await box.ok(["consensus", open.id, "--require", "yes"]);
}

async function expectLessons(box: Sandbox) {
  const lessons = await box.ok(["remember", "--list", "--as", "skeptic"]);
  expect(lessons).toContain("Check who calls it.");
  expect(lessons).not.toContain("Distrust");
}

test("the first release has fixtures", () => expect(releases).toContain("0.1.0"));

describe.each(releases)("as %s wrote it", (release) => {
  const fixture = (name: string) => `${FIXTURES}/${release}/${name}`;

  test("a store, which ends with the schema of a new one", async () => {
    const [box, fresh] = [new Sandbox(), new Sandbox()];
    box.write(STORE, readFileSync(fixture("ljos.db")));
    for (const one of [box, fresh]) await one.ok(["decisions"]);
    const schema = (one: Sandbox) => query(one, "SELECT name, sql FROM sqlite_schema ORDER BY name");
    const advice = "A migration was edited. Add a new one; or, before its release, run `bun run fixtures`.";
    expect(schema(box), advice).toEqual(schema(fresh));
    await expectRecord(box);
    await expectLessons(box);
  });

  test("an export", async () => {
    const box = new Sandbox();
    await box.ok(["import", fixture("export.jsonl")]);
    await expectRecord(box);
    await expectLessons(box);
  });

  test("a sync ref", async () => {
    const team = await Team.create();
    await team.git("fetch", fixture("record.bundle"), `${REF}:${REF}`);
    const box = await team.clone();
    expect(await box.ok(["sync"])).toContain("Sent nothing.");
    await expectRecord(box);
    expect(await box.ok(["sync"])).toContain("of 1 decision.");
  });

  test("a persona", async () => {
    const box = new Sandbox();
    box.write(".config/ljos/personas/security.md", readFileSync(fixture("security.md")));
    expect((await box.ljos(["persona", "security", "--json"])).json).toMatchObject({
      ...{ about: ["auth"], runner: "claude", model: "opus" },
      view: "You look for ways in which input from outside can do harm.",
    });
  });
});
