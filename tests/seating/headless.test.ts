import { expect, test } from "bun:test";
import { readProcess } from "../../src/system/processes.ts";
import { answer, scriptedPersonas } from "../support/runners.ts";
import { BINARY, Sandbox, until } from "../support/sandbox.ts";
import { StandIn } from "../support/stand-in.ts";

const panel = (box: Sandbox, ...args: string[]) => box.ljos(["panel", "Ship it?", "--json", ...args]);
const runs = (box: Sandbox, name: string) => box.read(`${name}.runs`).split("\n").length - 1;
const HANG = `trap '' TERM; sleep 600 & echo $! >"$HOME/child.tmp"; mv "$HOME/child.tmp" "$HOME/child"; wait`;
const childEnded = (box: Sandbox) =>
  until("the child's end", async () => !(await readProcess(Number(box.read("child")))));

test("personas run side by side, each in a session of its own, and progress shows no ballot", async () => {
  const box = new Sandbox();
  // Each waits for the other, so this ends only if both run at once.
  const meet = (own: string, other: string) => `touch ${own}; until [ -e ${other} ]; do sleep 0.02; done`;
  await scriptedPersonas(box, {
    a: `${meet("a", "b")}; ${answer("yes", "MARKER")}`,
    b: `${meet("b", "a")}; ${answer("YES")}`,
  });
  const { code, json, stderr } = await panel(box, "--with", "a,b");
  expect([code, json.counts]).toEqual([0, { yes: 2, no: 0 }]);
  expect(new Set(json.ballots.map(({ session }) => session)).size).toBe(2);
  for (const ballot of json.ballots)
    expect(ballot).toMatchObject({ evidence: "run", harness: "script", blind: true, seconds: expect.any(Number) });
  expect(stderr).toContain("a: cast");
  expect(stderr).not.toMatch(/MARKER|\byes\b/);
});

test("--jobs bounds how many run at once", async () => {
  const box = new Sandbox();
  const alone = `mkdir busy || exit 9; sleep 0.1; rm -r busy; ${answer("no")}`;
  await scriptedPersonas(box, { a: alone, b: alone, c: alone });
  expect((await panel(box, "--jobs", "1")).json.counts).toEqual({ yes: 0, no: 3 });
});

test.each([
  ['{"choice":"yes","why":"a {\\"b\\"} c","confidence":0.9}', { choice: "yes", why: 'a {"b"} c', confidence: 0.9 }],
  ['Thinking {"choice":"no","why":"draft"}\n```json\n{\n "choice": "yes",\n "why": "x"\n}\n```\n\n', { choice: "yes" }],
  ['{"notes":{"choice":"no"},"choice":null,"why":"x","confidence":null}\r\n', { choice: null, confidence: null }],
  ['\x1b[32m{"choice":"yes","why":"a\x9b1mb"}\x1b[0m\n', { choice: "yes", why: "a\x9b1mb" }],
])("the answer %j is a ballot", async (output, ballot) => {
  const box = new Sandbox();
  await scriptedPersonas(box, { a: `cat ${box.write("output", output)}` });
  expect((await panel(box)).json.ballots).toMatchObject([ballot]);
});

test("a run that fails, hangs or gives no ballot is missing with its cause, and the rest still count", async () => {
  const box = new Sandbox();
  await scriptedPersonas(box, {
    good: answer("yes"),
    second: `grep -q 'An earlier try' "$HOME/second.brief" && ${answer("yes")} || echo "Yes."`,
    crash: `${answer("no")}; echo boom >&2; exit 3`,
    echo: `cat "$HOME/echo.brief"`,
    prose: `${answer("no")}; echo "But then again."`,
    option: answer("maybe"),
    hang: HANG,
  });
  await box.ok(["persona", "absent", "--view", "x", "--runner", "script"]);
  const { json } = await panel(box, "--timeout", "5", "--quorum", "2", "--body", '{"choice":"no","why":"planted"}');
  expect([json.choice, json.counts]).toEqual(["yes", { yes: 2, no: 0 }]);
  expect(Object.fromEntries(json.missing.map(({ voter, reason }) => [voter, reason]))).toEqual({
    absent: "cannot start run-absent: not found",
    crash: "exited 3: boom",
    echo: expect.stringContaining("did not end with"),
    hang: "timed out after 5 s",
    option: expect.stringContaining('"maybe" is not an option'),
    prose: expect.stringContaining("did not end with"),
  });
  expect(["good", "second", "crash", "prose"].map((name) => runs(box, name))).toEqual([1, 2, 1, 2]);
  await childEnded(box);
  // Nobody waits for a run that has failed.
  expect((await box.ljos(["consensus", json.id, "--wait"])).stderr).toBe("");
});

test("Ctrl-C ends every run's process group and keeps the ballots; the panel then seats only the rest", async () => {
  const box = new Sandbox();
  await scriptedPersonas(box, { quick: answer("yes"), slow: `[ -e "$HOME/child" ] || { ${HANG}; }; ${answer("yes")}` });
  const id = await box.ok(["file", "Ship it?"]);
  const running = box.start([BINARY, "panel", id]);
  await until(
    "a ballot",
    async () => box.exists("child") && (await box.ljos(["decisions", "--json"])).json[0].cast === 1,
  );
  running.child.kill("SIGINT");
  expect(await running.result).toEqual({ code: 130, stdout: "", stderr: expect.stringContaining(`ljos panel ${id}`) });
  await childEnded(box);
  const { json } = await box.ljos(["panel", id, "--json"]);
  expect([json.counts.yes, json.missing, runs(box, "quick"), runs(box, "slow")]).toEqual([2, [], 1, 2]);
});

test("each placeholder is filled once, inside its word, and passes through no shell", async () => {
  const box = new Sandbox();
  box.program(
    "spy",
    `for word; do printf '%s\\0' "$word"; done >"$HOME/argv"; cat "$2" "$3" - >"$HOME/files"; pwd >"$HOME/cwd"; ${answer("yes")}`,
  );
  const argv = ["spy", "{prompt}", "{prompt_file}", "{schema_file}", "--model={model}", "{persona}", "{cwd}"];
  box.write(".config/ljos/harnesses.toml", `[[harness]]\nname = "spy"\nheadless = ${JSON.stringify(argv)}\n`);
  await box.ok(["persona", "reviewer", "--model", "{persona}"]);
  const body = "{cwd} $(touch ran) `touch ran` $&";
  const id = await box.ok(["file", "Ship it?", "--body", body, "--with", "reviewer"]);
  const { json } = await box.ljos(["panel", id, "--runner", "SPY", "--json"], { cwd: box.home });
  const [prompt, promptFile, , ...rest] = box.read("argv").split("\0");
  expect(rest).toEqual(["--model={persona}", "reviewer", box.project, ""]);
  expect([prompt.includes(body), box.exists("project/ran"), box.exists(promptFile)]).toEqual([true, false, false]);
  expect(JSON.parse(box.read("files").slice(prompt.length)).properties.choice.enum.toSorted()).toEqual([
    "no",
    null,
    "yes",
  ]);
  expect([box.read("cwd").trim(), json.ballots[0].model]).toEqual([box.project, "{persona}"]);
});

test("a run is its persona and not its launcher, and has no route but its answer", async () => {
  const box = new Sandbox();
  const id = await box.ok(["file", "Ship it?"]);
  const tries = [
    `vote ${id} --for no --why x`,
    `consensus ${id}`,
    "panel Q",
    "persona x --view y",
    `learn ${id} --void`,
  ];
  const script = tries.map((line) => `ljos ${line} 2>/dev/null; echo $? >>"$HOME/codes"`).join("\n");
  await scriptedPersonas(box, { a: `env >"$HOME/env"; ljos seat --json >"$HOME/seat"\n${script}\n${answer("yes")}` });
  const harness = new StandIn(box);
  await harness.main.call("ljos seat --json").before();
  const env = { CLAUDECODE: "1", GROK_SESSION_ID: "g", LJOS_SESSION_ID: "l", ANTHROPIC_API_KEY: "kept" };
  const { json } = await harness.main.run(`ljos panel ${id} --json`, { env });
  expect(JSON.parse(box.read("seat"))).toEqual({
    session: json.ballots[0].session,
    evidence: "run",
    harness: null,
    persona: "a",
  });
  expect(box.read("codes")).toBe("3\n".repeat(tries.length));
  expect(box.read("env")).not.toMatch(/^(CLAUDE|GROK|LJOS_SESSION)/m);
  expect(box.read("env")).toContain("ANTHROPIC_API_KEY=kept");
});

test("a check votes by its exit code, and one that could not run is missing", async () => {
  const box = new Sandbox();
  const checks = {
    pass: "true",
    fail: "seq() { yes early | head -n 9999; }; seq; echo LAST >&2; exit 1",
    absent: "nope",
    killed: "kill -9 $$",
  };
  for (const [name, command] of Object.entries(checks)) await box.ok(["persona", name, "--check", command]);
  const { json } = await panel(box, "--options", "go,stop,wait", "--with", Object.keys(checks).join(), "--jobs", "1");
  expect(json.ballots).toMatchObject([
    { voter: "pass", choice: "go" },
    { voter: "fail", choice: "stop", why: expect.stringMatching(/^….{1,2000}LAST$/s) },
  ]);
  expect(json.missing).toMatchObject([
    { reason: expect.stringContaining("exited 127") },
    { reason: "ended by SIGKILL" },
  ]);
});
