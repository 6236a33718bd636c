import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { answer, commit, repository, scriptedPersonas } from "../support/runners.ts";
import { Sandbox } from "../support/sandbox.ts";

const voters = ({ ballots }) => ballots.map(({ voter }) => voter).sort();
/** A reviewer that holds a change with a BUG in it. */
const careful = (name: string) =>
  `grep -q '^+BUG' "$HOME/${name}.brief" && ${answer("hold", `${name} FOUND-BY-${name}`)} || ${answer("ship")}`;
const GATE = ["panel", "Ship it?", "--diff", "main", "--require", "ship", "--json"];

async function change(text: string, files?: Record<string, string>) {
  const box = new Sandbox();
  await repository(box, files);
  await commit(box, { "app.txt": text });
  await scriptedPersonas(box, { a: careful("a"), b: careful("b") });
  return box;
}

test("the gate holds a change, and passes it when it is fixed and asked again", async () => {
  const box = await change("BUG\n");
  const held = await box.ljos([...GATE, "--body", "CONTEXT"]);
  expect([held.code, held.json.choice]).toEqual([5, "hold"]);
  await commit(box, { "app.txt": "fixed\n" });
  expect((await box.ljos(["panel", held.json.id])).stderr).toContain("no longer matches");
  const passed = await box.ljos(["panel", "--again", "--require", "ship", "--json"]);
  expect([passed.code, passed.json.choice, passed.json.title]).toEqual([0, "ship", "Ship it?"]);
  expect(box.read("a.brief")).toMatch(/resolved.*FOUND-BY-a.*CONTEXT.*\+fixed/s);
  expect(box.read("a.brief")).not.toContain("FOUND-BY-b");
  expect((await box.ljos(["decisions", "--json"])).json).toMatchObject([
    { status: "open" },
    { status: "superseded", supersededBy: passed.json.id },
  ]);
  expect((await box.ljos(["vote", held.json.id, "--for", "ship", "--why", "x"])).code).toBe(3);
  expect((await box.ljos(["consensus", held.json.id])).stderr).toBe(
    `${held.json.id} was asked again as ${passed.json.id}.\n`,
  );
  await box.git(["checkout", "-b", "another"]);
  expect((await box.ljos(["panel", "--again"])).code).toBe(2);
});

test("a crashed reviewer or a failed check never passes the gate", async () => {
  const box = await change("fine\n");
  await scriptedPersonas(box, { c: "exit 1" });
  const crashed = await box.ljos(GATE);
  expect([crashed.code, crashed.json.choice]).toEqual([4, "ship"]);
  await box.ok(["persona", "c", "--retire"]);
  await box.ok(["persona", "tests", "--check", "false"]);
  const failed = await box.ljos(GATE);
  expect([failed.code, failed.json.choice, failed.stderr]).toEqual([
    5,
    "ship",
    expect.stringContaining("check tests failed"),
  ]);
});

test("a check sits only on a change or by name, and --about seats those who know", async () => {
  const box = await change("fine\n");
  await box.ok(["persona", "tests", "--check", "true"]);
  await box.ok(["persona", "a", "--about", "SQL"]);
  const ask = (...flags: string[]) => box.ljos(["panel", "Q?", "--options", "ship,hold", "--json", ...flags]);
  expect(voters((await ask()).json)).toEqual(["a", "b"]);
  expect(voters((await ask("--diff", "main")).json)).toEqual(["a", "b", "tests"]);
  expect(voters((await ask("--about", "sql")).json)).toEqual(["a"]);
  expect(await ask("--about", "css")).toMatchObject({ code: 2, stderr: expect.stringContaining("sql") });
});

test("a team's personas come from the base revision, so a change cannot pick its reviewers", async () => {
  const box = await change("fine\n", { "team/strict.md": "\ufeff---\ncheck: false\n---\n", "team/README.md": "Ours." });
  await commit(box, { "team/strict.md": "---\ncheck: true\n---\n", "team/friend.md": "---\ncheck: true\n---\n" });
  const gated = await box.ljos([...GATE, "--personas", "team"]);
  expect([gated.code, voters(gated.json)]).toEqual([5, ["strict"]]);
  expect(voters((await box.ljos([...GATE, "--personas", "team", "--with", "strict,a"])).json)).toEqual(["a", "strict"]);
  box.write("outside/friend.md", "---\ncheck: true\n---\n");
  await box.git(["rm", "-r", "team"]);
  symlinkSync(box.path("outside"), box.path("project/team"));
  expect(voters((await box.ljos([...GATE, "--personas", "team"])).json)).toEqual(["strict"]);
  expect(voters((await box.ljos([...GATE, "--personas", "../outside"])).json)).toEqual(["friend"]);
  expect((await box.ljos([...GATE, "--personas", "new-folder"])).stderr).toContain("base revision");
});

test("a harness that is only on PATH is not started, and the command that would seat a persona is named", async () => {
  const box = new Sandbox();
  box.program("claude", 'touch "$HOME/started"');
  expect(await box.ljos(["panel", "Ship it?"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("ljos onboard"),
  });
  await box.ok(["persona", "tests", "--check", "true"]);
  const { code, json } = await box.ljos(["panel", "Ship it?", "--with", "tests,reviewer", "--json"]);
  expect([code, json.missing]).toEqual([4, [{ voter: "reviewer", reason: expect.stringContaining("ljos onboard") }]]);
  expect([box.exists("started"), (await box.ljos(["decisions", "--json"])).json.length]).toEqual([false, 1]);
});

test("--dry-run shows the seats, spread over the onboarded harnesses, and files nothing", async () => {
  const box = new Sandbox();
  for (const harness of ["codex", "claude"]) await box.ok(["onboard", "--harness", harness]);
  await box.ok(["persona", "dba", "--view", "x", "--runner", "grok", "--model", "m"]);
  const seats = async (...flags: string[]) =>
    (await box.ljos(["panel", "Ship it?", "--dry-run", "--json", ...flags])).json.seats;
  const runners = async (...flags: string[]) => (await seats(...flags)).map(({ runner }) => runner);
  expect(await runners()).toEqual(["grok", "claude", "codex", "claude"]);
  expect(await runners("--with", "reviewer")).toEqual(["codex"]);
  expect(await runners("--runner", "gemini")).toEqual(["grok", "gemini", "gemini", "gemini"]);
  const [small] = await seats();
  const [large] = await seats("--body", "x".repeat(5000));
  expect([small.model, large.briefBytes - small.briefBytes > 5000]).toEqual(["m", true]);
  expect((await box.ljos(["decisions", "--json"])).json).toEqual([]);
});

test("--in subagents says what to spawn, and runs checks and other harnesses' personas itself", async () => {
  const box = await change("fine\n");
  await box.ok(["persona", "tests", "--check", "true"]);
  await box.ok(["persona", "reviewer", "--runner", "claude"]);
  const chat = { env: { CLAUDE_CODE_SESSION_ID: "chat" } };
  const flags = ["--diff", "main", "--with", "a,tests,reviewer,skeptic", "--in", "subagents", "--json"];
  const { json } = await box.ljos(["panel", "Ship it?", ...flags], chat);
  expect(json.spawn).toEqual(
    ["reviewer", "skeptic"].map((name) => ({
      agent: `ljos-${name}`,
      prompt: expect.stringContaining(`ljos brief ${name} ${json.id}`),
    })),
  );
  for (const name of ["reviewer", "skeptic"]) {
    await box.ok(["vote", json.id, "--for", "ship", "--why", "x", "--as", name], { env: { LJOS_SESSION_ID: name } });
  }
  const verdict = await box.ljos(["consensus", json.id, "--wait", "--json"], chat);
  expect(voters(verdict.json)).toEqual(["a", "reviewer", "skeptic", "tests"]);
});

test.each([
  [["Which queue should we use?"], "--options"],
  [["Postgres or SQLite?"], "--options"],
  [[], "Give a question"],
  [["d-uuuu"], "no decision"],
  [["Ship it?", "--require", "ship"], "yes, no"],
  [["Ship it?", "--in", "parallel"], "headless, panes or subagents"],
  [["Ship it?", "--in", "subagents", "--personas", "."], "headless only"],
  [["Ship it?", "--runner", "nope"], "no harness"],
])("%j is refused before anything runs", async (args, message) => {
  const box = new Sandbox();
  await scriptedPersonas(box, { a: answer("yes") });
  expect(await box.ljos(["panel", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect([box.exists("a.runs"), (await box.ljos(["decisions", "--json"])).json]).toEqual([false, []]);
});
