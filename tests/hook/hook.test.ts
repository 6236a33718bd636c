import { expect, test } from "bun:test";
import { chownSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { BINARY, Sandbox } from "../support/sandbox.ts";
import { payload, records, StandIn } from "../support/stand-in.ts";

const MiB = 1024 * 1024;
const call = JSON.stringify(payload("claude/PreToolUse.Bash.subagent"));
const paddedTo = (size: number) => `${call.slice(0, -1)},"pad":"${"x".repeat(size - call.length - 9)}"}`;

test.each([
  ["empty", ""],
  ["cut off", call.slice(0, -20)],
  ["not an object", '["ljos"]'],
  ["unfamiliar", '{"event": "ljos", "tool_input": 7}'],
  [
    "of the wrong types",
    '{"hook_event_name": "PreToolUse", "session_id": {}, "tool_name": ["Bash"], "tool_input": "ljos"}',
  ],
  ["not text", new Uint8Array([0xff, 0xfe, 0, 1])],
  ["over 16 MiB", paddedTo(16 * MiB + 1)],
])("a payload that is %s lets the call pass", async (_, stdin) => {
  const box = new Sandbox();
  expect(await box.ljos(["hook"], { stdin })).toEqual({ code: 0, stdout: "", stderr: "" });
  expect(records(box)).toEqual([]);
});

test("a payload of 16 MiB is recorded, as is one with a byte order mark or a mistake on the hook's line", async () => {
  for (const [args, stdin] of [
    [[], paddedTo(16 * MiB)],
    [[], `\ufeff${call}`],
    [["--bogus", "--harness"], call],
  ] as const) {
    const box = new Sandbox();
    expect((await box.ljos(["hook", ...args], { stdin })).code).toBe(0);
    expect(records(box)).toHaveLength(1);
  }
});

test("the hook gives up on a stdin that never closes", async () => {
  const box = new Sandbox();
  const hook = Bun.spawn([BINARY, "hook"], { env: box.env, stdin: "pipe" });
  hook.stdin.write(call);
  await hook.stdin.flush();
  expect(await hook.exited).toBe(0);
});

test("a payload in a pipe is read in its pieces, and one over the limit is read to its end", async () => {
  const box = new Sandbox();
  const [whole, huge] = [box.write("whole", paddedTo(MiB)), box.write("huge", paddedTo(20 * MiB))];
  expect((await box.sh(`set -o pipefail; cat ${huge} | ljos hook`)).code).toBe(0);
  expect(records(box)).toEqual([]);
  await box.sh(`{ head -c 100 ${whole}; sleep 0.05; tail -c +101 ${whole}; } | ljos hook`);
  expect(records(box)).toHaveLength(1);
});

test("an unusable runtime folder lets the call pass, and commands still work", async () => {
  const box = new Sandbox();
  for (const XDG_RUNTIME_DIR of [box.write("a-file", ""), "/proc/none"]) {
    expect(await box.ljos(["hook"], { stdin: call, env: { XDG_RUNTIME_DIR } })).toEqual({
      code: 0,
      stdout: "",
      stderr: "",
    });
    expect((await box.ljos(["seat", "--json"], { env: { XDG_RUNTIME_DIR } })).json.evidence).toBe("user");
  }
});

test("without XDG_RUNTIME_DIR, records go to a private folder, and not into another user's", async () => {
  const box = new Sandbox();
  const folder = join(box.env.TMPDIR, `ljos-${process.getuid?.()}`);
  await box.ljos(["hook"], { stdin: call, env: { XDG_RUNTIME_DIR: undefined } });
  expect(box.exists(join(folder, "calls"))).toBe(true);
  // Only root can give a folder away.
  if (process.getuid?.() !== 0) return;
  mkdirSync(join(box.env.XDG_RUNTIME_DIR, "ljos"), { mode: 0o700 });
  chownSync(join(box.env.XDG_RUNTIME_DIR, "ljos"), 65534, 65534);
  await box.ljos(["hook"], { stdin: call });
  expect(records(box)).toEqual([]);
});

test("the hook never opens the store", async () => {
  const box = new Sandbox();
  await box.ljos(["hook"], { stdin: call });
  expect(records(box)).toHaveLength(1);
  expect(box.exists(".local/share/ljos")).toBe(false);
});

test("a persona's edit is denied, and nobody else's", async () => {
  const harness = new StandIn(new Sandbox());
  const edit = { tool_name: "Edit", tool_input: { file_path: "a.ts" } };
  const denied = await harness.persona("reviewer").event("PreToolUse.Bash.subagent", edit);
  expect(denied.json.hookSpecificOutput).toMatchObject({ hookEventName: "PreToolUse", permissionDecision: "deny" });
  expect((await harness.subagent("x", "general-purpose").event("PreToolUse.Bash.subagent", edit)).stdout).toBe("");
  const inPane = await harness.hook(payload("claude/PreToolUse.Bash.main", edit), { LJOS_SEAT: "reviewer" });
  expect(inPane.json.hookSpecificOutput.permissionDecision).toBe("deny");
});

test("a persona that was briefed and stops without casting is sent back, once", async () => {
  const box = new Sandbox();
  const harness = new StandIn(box);
  const id = await box.ok(["file", "Ship it?"]);
  const [lazy, dutiful, unbriefed] = ["reviewer", "skeptic", "maintainer"].map((name) => harness.persona(name));
  await lazy.run(`ljos brief reviewer ${id}`);
  await dutiful.run(`ljos brief skeptic ${id} && ljos vote ${id} --abstain --why 'Not my field.'`);
  expect((await lazy.stop()).json).toEqual({ decision: "block", reason: expect.stringContaining(id) });
  await lazy.run(`ljos brief reviewer ${id}`);
  expect((await lazy.stop({ stop_hook_active: true })).stdout).toBe("");
  expect((await dutiful.stop()).stdout).toBe("");
  expect((await unbriefed.stop()).stdout).toBe("");
});

test("Grok's payload is read as Grok's, also on a line that names Claude Code", async () => {
  const box = new Sandbox();
  const grok = payload("grok/subagent-PreToolUse-shell");
  grok.toolInput.command = grok.tool_input.command = "ljos seat --json";
  for (const args of [[], ["--harness", "claude"], ["--harness=grok"]])
    await box.ljos(["hook", ...args], { stdin: JSON.stringify(grok) });
  expect(records(box)).toHaveLength(1);
  const seat = { session: grok.sessionId, evidence: "call", harness: "grok", persona: "ada" };
  expect((await box.ljos(["seat", "--json"])).json).toEqual(seat);
});
