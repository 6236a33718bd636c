import { expect, test } from "bun:test";
import { chmodSync, mkdirSync, renameSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { Sandbox, until } from "../support/sandbox.ts";
import { age, castBy, payload, records, runtimeFiles, StandIn } from "../support/stand-in.ts";

const SEAT = "ljos seat --json";

async function setUp() {
  const box = new Sandbox();
  const harness = new StandIn(box);
  const id = await box.ok(["file", "Ship it?"]);
  const vote = `ljos vote ${id} --for yes --why 'It works.'`;
  return { box, harness, id, vote, reviewer: harness.persona("reviewer"), skeptic: harness.persona("skeptic") };
}

/** Every way to merge two sequences, each keeping its own order. */
function merges<T>(a: T[], b: T[]): T[][] {
  if (a.length === 0 || b.length === 0) return [[...a, ...b]];
  return [
    ...merges(a.slice(1), b).map((rest) => [a[0], ...rest]),
    ...merges(a, b.slice(1)).map((rest) => [b[0], ...rest]),
  ];
}

const STEPS = ["before", "run", "after"] as const;
const ORDERS = merges(
  STEPS.map((step) => [0, step] as const),
  STEPS.map((step) => [1, step] as const),
);

test.each(["wrapped", "bash"] as const)(
  "siblings with one line each get a session, in every order (%s)",
  async (shell) => {
    const { box, reviewer, skeptic } = await setUp();
    expect(ORDERS).toHaveLength(20);
    for (const order of ORDERS) {
      const id = await box.ok(["file", "Ship it?"]);
      const calls = [reviewer, skeptic].map((agent) => agent.call(`ljos vote ${id} --for yes --why same`, { shell }));
      for (const [who, step] of order) expect((await calls[who][step]()).code).toBe(0);
      expect(await castBy(box, id)).toEqual(["reviewer S:reviewer", "skeptic S:skeptic"]);
    }
  },
);

test("a persona that has not cast sees nothing by running its parent's line, in every order", async () => {
  const { harness, id, reviewer, skeptic } = await setUp();
  await reviewer.run(`ljos vote ${id} --for yes --why MARKER`);
  for (const order of ORDERS) {
    const calls = [harness.main, skeptic].map((agent) => agent.call(`ljos consensus ${id}`));
    for (const [who, step] of order) {
      const result = await calls[who][step]();
      if (who === 1 && step === "run") expect([result.code, result.stdout]).toEqual([3, ""]);
    }
  }
  expect((await harness.main.run(`ljos consensus ${id}`)).stdout).toContain("MARKER");
});

test("a look that may have been either of two callers' counts against both", async () => {
  const { harness, id, vote, reviewer } = await setUp();
  await reviewer.run(vote);
  const other = harness.subagent("other", "general-purpose");
  const [looking, waiting] = [harness.main.call(`ljos consensus ${id}`), other.call(`ljos consensus ${id}`)];
  await looking.before();
  await waiting.before();
  await looking.run();
  expect((await harness.main.run(`${vote} --json`)).json.blind).toBe(false);
});

test.each([
  ["a list", (vote: string) => `${vote}; ${vote}`],
  ["a loop", (vote: string) => `for i in 1 2; do ${vote}; done`],
])("the same command twice in one call is already cast, while a sibling's record waits (%s)", async (_, twice) => {
  for (const shell of ["wrapped", "bash", "dash"] as const) {
    const { box, id, vote, reviewer, skeptic } = await setUp();
    const calls = [reviewer, skeptic].map((agent) => agent.call(twice(vote), { shell }));
    for (const call of calls) await call.before();
    for (const [index, call] of calls.entries()) {
      const { code, stderr } = await call.run();
      expect([code, stderr]).toEqual([3, expect.stringContaining("already cast")]);
      expect(await castBy(box, id)).toHaveLength(index + 1);
    }
  }
});

test("a parent is never answered by an older record of its subagent's", async () => {
  const { harness, reviewer } = await setUp();
  await reviewer.call(SEAT).before();
  expect((await harness.main.run(SEAT)).json).toEqual({
    session: "S",
    evidence: "call",
    harness: "claude",
    persona: null,
  });
});

test("a persona's stop voids the record of a call that was denied", async () => {
  const { harness, reviewer } = await setUp();
  await reviewer.call(SEAT).before();
  await reviewer.stop();
  expect((await harness.run(SEAT)).json.evidence).toBe("env");
});

test("lines that differ are told apart by the shell's argv, also when they expand", async () => {
  const { box, id, reviewer, skeptic } = await setUp();
  const first = reviewer.call(`c=yes; ljos vote ${id} --for "$c" --why x`);
  const second = skeptic.call(`c=no; ljos vote ${id} --for "$c" --why x`);
  await first.before();
  await second.before();
  expect((await first.run()).stdout).toContain("reviewer voted yes");
  expect((await second.run()).stdout).toContain("skeptic voted no");
  expect(await castBy(box, id)).toHaveLength(2);
});

test("one expanded line from two callers is refused, until --as says who it is", async () => {
  const { box, id, reviewer, skeptic } = await setUp();
  const line = `ljos vote ${id} --for "$CHOICE" --why x $NAME`;
  await reviewer.call(line).before();
  const calls = ["", "--as reviewer"].map((NAME) => reviewer.call(line, { env: { CHOICE: "no", NAME } }));
  await skeptic.call(line).before();
  const unclear = await calls[0].run();
  expect([unclear.code, unclear.stderr]).toEqual([3, expect.stringContaining("--as NAME")]);
  expect((await calls[1].run()).code).toBe(0);
  expect(await castBy(box, id)).toEqual(["reviewer S:reviewer"]);
});

test("a shell that became an inner one is not taken for a sibling whose whole line is that inner script", async () => {
  const { box, id, reviewer, skeptic } = await setUp();
  const inner = `ljos vote ${id} --for "$CHOICE" --why x`;
  const own = reviewer.call(`cd . && sh -c '${inner}'`, { shell: "bash", env: { CHOICE: "no" } });
  await own.before();
  await skeptic.call(inner).before();
  await own.run();
  expect(await castBy(box, id)).not.toContain("skeptic S:skeptic");
});

test("a wrapper's expanded words are not taken for a sibling's literal line", async () => {
  const { box, id, reviewer, skeptic } = await setUp();
  const own = reviewer.call(`timeout 60 ljos vote ${id} --for "$CHOICE" --why x`, {
    shell: "bash",
    env: { CHOICE: "no" },
  });
  await own.before();
  await skeptic.call(`ljos vote ${id} --for no --why x`).before();
  await own.run();
  expect(await castBy(box, id)).not.toContain("skeptic S:skeptic");
});

test("a shell's own name and flag are not taken for the start of a sibling's line", async () => {
  const { box, id, reviewer, skeptic } = await setUp();
  const line = `ljos vote ${id} --for "$CHOICE" --why x; true`;
  const own = reviewer.call(line, { shell: "bash", env: { CHOICE: "no" } });
  await own.before();
  await skeptic.call(`sh -c '${line}'`).before();
  await own.run();
  expect(await castBy(box, id)).not.toContain("skeptic S:skeptic");
});

test("the harness's own `eval` around a line is not taken for a sibling's, to cast or to look", async () => {
  const { box, harness, id, vote, reviewer, skeptic } = await setUp();
  const line = `ljos vote ${id} --for "$CHOICE" --why x`;
  const own = reviewer.call(line, { env: { CHOICE: "no" } });
  await own.before();
  await skeptic.call(`eval '${line}'`).before();
  await own.run();
  expect(await castBy(box, id)).toEqual([]);

  await harness.main.run(vote);
  const look = skeptic.call(`ljos consensus ${id}`);
  await look.before();
  await harness.main.call(`eval 'ljos consensus ${id}'`).before();
  expect(await look.run()).toMatchObject({ code: 3, stdout: "" });
});

test("a command that the hook could not see does not take a sibling's expanded record", async () => {
  const { box, harness, id, vote, skeptic } = await setUp();
  for (const line of ["ljos vote $ARGS", "echo 'ljos seat' | sh"]) await skeptic.call(line).before();
  box.program("cast", vote);
  expect((await harness.run("cast")).code).toBe(3);
  expect(await castBy(box, id)).toEqual([]);
});

test("one session is one voice, whatever --as or a variable says", async () => {
  const { box, harness, id, vote } = await setUp();
  expect((await harness.main.run(`${vote} --as reviewer`)).code).toBe(0);
  for (const prefix of [
    "",
    "CLAUDE_CODE_SESSION_ID=other",
    "LJOS_SESSION_ID=other",
    "LJOS_RUN_ID=other",
    "CLAUDE_PID=$$ CLAUDE_CODE_SESSION_ID=other",
  ]) {
    const { code, stderr } = await harness.main.run(`${prefix} ${vote} --as skeptic`);
    expect([prefix, code, stderr]).toEqual([prefix, 3, expect.stringContaining("already cast")]);
  }
  expect(await castBy(box, id)).toEqual(["reviewer S"]);
});

test("a persona is refused as another, and under a second id", async () => {
  const { box, harness, id, vote, reviewer } = await setUp();
  expect((await reviewer.run(`${vote} --as skeptic`)).code).toBe(3);
  expect((await reviewer.run(`LJOS_SEAT=skeptic ${vote}`)).stdout).toContain("reviewer voted");
  expect((await harness.persona("reviewer", "new-id").run(vote)).stderr).toContain("reviewer has already cast");
  expect((await harness.subagent("unseen").run(SEAT)).json).toMatchObject({ session: "S:unseen", persona: null });
  expect(await castBy(box, id)).toEqual(["reviewer S:reviewer"]);
});

test("a record names no session in another process tree, nor once its harness has ended", async () => {
  const { box, harness, reviewer } = await setUp();
  await reviewer.call(SEAT).before();
  expect((await new StandIn(box).run(SEAT)).json).toMatchObject({ session: "S", evidence: "env", persona: null });
  await harness.end();
  // This process is an ancestor of the harness, as the user's terminal would be.
  expect((await box.sh(SEAT)).json).toEqual({ session: "user:dev", evidence: "user", harness: null, persona: null });
});

test("a record is for those under the hook's nearest living ancestor", async () => {
  const { box, harness } = await setUp();
  box.write("project/payload.json", payload("claude/PreToolUse.Bash.subagent", { tool_input: { command: SEAT } }));
  const inner = harness.run(`ljos hook <payload.json; touch noted; until [ -e go ]; do sleep 0.02; done; ${SEAT}`);
  await until("the hook", () => box.exists("project/noted"));
  expect((await harness.run(SEAT)).json.evidence).toBe("env");
  box.write("project/go", "");
  expect((await inner).json).toMatchObject({ evidence: "call", persona: "a" });
});

test("a record from an earlier process with the same pid, or written by hand, names no session", async () => {
  const { box, harness, reviewer } = await setUp();
  await reviewer.call(SEAT).before();
  const [path] = records(box);
  const record = JSON.parse(box.read(path));
  for (const forged of [
    { ...record, ancestors: [`${harness.pid}-1`] },
    { ...record, ancestors: [] },
    { line: SEAT },
    [],
    "{",
  ]) {
    box.write(path, forged);
    expect((await harness.run(SEAT)).json.evidence).toBe("env");
  }
  box.write(path, record);
  renameSync(dirname(path), join(dirname(path), "..", `${harness.pid}-1`));
  expect((await harness.run(SEAT)).json.evidence).toBe("env");
});

test("a persona whose hook did not fire is refused, and does not cast or look as its parent", async () => {
  const { box, harness, id, vote, reviewer } = await setUp();
  await reviewer.start();
  for (const env of [{}, { CLAUDE_CODE_SESSION_ID: undefined }, { LJOS_SESSION_ID: "x" }]) {
    for (const line of [vote, `ljos consensus ${id}`]) {
      const { code, stderr } = await harness.run(line, { env });
      expect([code, stderr]).toEqual([3, expect.stringContaining("ljos_vote")]);
    }
  }
  expect(await castBy(box, id)).toEqual([]);
  await reviewer.stop();
  expect((await harness.run(vote)).code).toBe(0);
});

test("the mark of a persona whose stop was skipped expires", async () => {
  const { box, harness, vote, reviewer } = await setUp();
  await reviewer.start();
  age(box, 601);
  expect((await harness.run(vote)).code).toBe(0);
});

test("a process with no session variable still finds its record", async () => {
  const { reviewer } = await setUp();
  const { json } = await reviewer.run(SEAT, { env: { CLAUDE_CODE_SESSION_ID: undefined, CLAUDE_PID: undefined } });
  expect(json).toEqual({ session: "S:reviewer", evidence: "call", harness: "claude", persona: "reviewer" });
});

test.each(["PostToolUse.Bash.subagent", "PostToolUseFailure.Bash.subagent"])(
  "%s drops an untaken record",
  async (end) => {
    const { box, harness, reviewer } = await setUp();
    const call = reviewer.call(SEAT);
    await call.before();
    await call.before();
    expect(records(box)).toHaveLength(1);
    await call.after(end);
    expect(records(box)).toEqual([]);
    expect((await harness.run(SEAT)).json.evidence).toBe("env");
  },
);

test("a background call keeps its record, for ten minutes", async () => {
  const { box, reviewer } = await setUp();
  for (const [seconds, evidence] of [
    [590, "call"],
    [610, "env"],
  ] as const) {
    const call = reviewer.call(SEAT);
    await call.before();
    await call.after("PostToolUse.Bash.background");
    age(box, seconds);
    expect((await call.run()).json.evidence).toBe(evidence);
  }
  expect(runtimeFiles(box).map((path) => path.split("/").at(-1))).toEqual(["swept"]);
});

test("a line that only mentions ljos leaves no record", async () => {
  const { box, reviewer } = await setUp();
  await reviewer.call('echo "ljos seat --json"').before();
  expect(records(box)).toEqual([]);
});

test("a payload that lacks a field never binds the parent", async () => {
  for (const field of ["session_id", "agent_id", "agent_type", "tool_use_id", "tool_input", "tool_name", "cwd"]) {
    const { box, harness, id, vote, reviewer } = await setUp();
    await reviewer.start();
    await reviewer.event("PreToolUse.Bash.subagent", { tool_input: { command: vote }, [field]: undefined });
    const { code } = await harness.run(vote);
    const expected =
      { agent_type: ["reviewer S:reviewer"], tool_use_id: ["reviewer S:reviewer"], cwd: ["reviewer S:reviewer"] }[
        field
      ] ?? [];
    expect([field, code, await castBy(box, id)]).toEqual([field, expected.length ? 0 : 3, expected]);
  }
});

test("`claude --agent` is the persona in the session itself", async () => {
  const { harness } = await setUp();
  await harness.main.event("PreToolUse.Bash.agent-flag", {
    agent_type: "ljos-reviewer",
    tool_input: { command: SEAT },
  });
  expect((await harness.run(SEAT)).json).toMatchObject({ session: "S", evidence: "call", persona: "reviewer" });
});

test("a call id in the environment decides outright", async () => {
  const { harness } = await setUp();
  const line = "ljos seat $FLAG";
  for (const name of ["reviewer", "skeptic"]) {
    const changes = { turn_id: "t", tool_use_id: `call-${name}`, tool_input: { command: line } };
    await harness.persona(name).event("PreToolUse.Bash.subagent", changes);
  }
  const codex = {
    CLAUDE_CODE_SESSION_ID: undefined,
    CODEX_SESSION_ID: "S",
    CODEX_THREAD_ID: "reviewer",
    FLAG: "--json",
  };
  const { json } = await harness.run(line, { env: { ...codex, CODEX_TOOL_CALL_ID: "call-reviewer" } });
  expect(json).toEqual({ session: "S:reviewer", evidence: "call", harness: "codex", persona: "reviewer" });
  expect((await harness.run(line, { env: { ...codex, CODEX_TOOL_CALL_ID: "unrecorded" } })).code).toBe(3);
});

test("with one harness inside another, the nearest is the caller", async () => {
  const box = new Sandbox();
  const inside = (outer: object, inner: string) => box.sh(`${inner} ${SEAT}; true`, { env: { ...outer } });
  const grok = await inside({ CLAUDE_CODE_SESSION_ID: "outer" }, "GROK_SESSION_ID=inner");
  expect(grok.json).toMatchObject({ session: "inner", harness: "grok" });
  const claude = await inside({ GROK_SESSION_ID: "outer" }, "CLAUDE_CODE_SESSION_ID=inner");
  expect(claude.json).toMatchObject({ session: "inner", harness: "claude" });
});

test("a Grok subagent whose hook did not fire is still known as its persona", async () => {
  const { harness, id } = await setUp();
  const start = payload("grok/main-SubagentStart", { subagentType: "ljos-skeptic" });
  await harness.hook(start);
  const env = { CLAUDE_CODE_SESSION_ID: undefined, GROK_SESSION_ID: start.subagentId };
  expect((await harness.run(SEAT, { env })).json).toMatchObject({ session: start.subagentId, persona: "skeptic" });
  expect((await harness.run(`ljos consensus ${id}`, { env })).code).toBe(3);
});

test("the runtime folder is made private, and a link in its place is not used", async () => {
  const { box, reviewer } = await setUp();
  const dir = join(box.env.XDG_RUNTIME_DIR, "ljos");
  mkdirSync(dir);
  chmodSync(dir, 0o777);
  const call = reviewer.call(SEAT);
  await call.before();
  expect(statSync(dir).mode & 0o777).toBe(0o700);
  renameSync(dir, `${dir}-elsewhere`);
  symlinkSync(`${dir}-elsewhere`, dir);
  await reviewer.call("ljos personas").before();
  expect(new Set(records(box).map((path) => path.split("/").at(-1))).size).toBe(1);
  expect((await call.run()).json.evidence).toBe("env");
});
