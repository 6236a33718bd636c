// Each limit, just below it and just past it. Every command here runs with its memory and its processor time capped.
import { expect, test } from "bun:test";
import { LIMITS } from "../../src/system/limits.ts";
import { noTmux, PaneBox } from "../seating/panes/pane-box.ts";
import { answer, commit, repository, scriptedPersonas } from "../support/runners.ts";
import { Sandbox } from "../support/sandbox.ts";
import { payload, records, StandIn } from "../support/stand-in.ts";
import { tool } from "../support/tools.ts";

const time = tool("time");
const MEMORY_CAP_KB = 400_000;

/** Runs a shell line that ends in ljos. `ulimit -t` ends one that spins. */
async function capped(box: Sandbox, line: string, stdin?: string) {
  const argv = [time, "-o", box.path("peak"), "-f", "%M", "bash", "-c", `ulimit -t 60; ${line}`];
  const result = await box.run(argv, { stdin });
  expect(Number(box.read("peak").trim().split("\n").at(-1))).toBeLessThan(MEMORY_CAP_KB);
  return result;
}

async function holdsAt(limit: number, named: string, attempt: (size: number) => ReturnType<typeof capped>) {
  const past = await attempt(limit + 1);
  expect([past.code, past.stderr]).toEqual([2, expect.stringContaining(`limit of ${named}`)]);
  const at = await attempt(limit);
  expect([at.code, at.stderr]).toEqual([0, at.stderr]);
}

/** So many bytes of text, in two-byte letters: the limits count bytes. */
const bytes = (size: number) => "é".repeat(size >> 1) + "x".repeat(size % 2);
const names = (count: number) => Array.from({ length: count }, (_, index) => `n${index}`);
const limitTest = test.skipIf(!time);

limitTest("a reason and a view", async () => {
  const box = new Sandbox();
  const id = await box.ok(["file", "Ship it?"]);
  for (const line of [`ljos vote ${id} --for yes --why -`, "ljos persona dba --view -"]) {
    await holdsAt(LIMITS.textBytes, "64 KiB", (size) => capped(box, line, bytes(size)));
  }
});

limitTest("a body, attachments and a diff together", async () => {
  const box = new Sandbox();
  await holdsAt(LIMITS.materialBytes, "4 MiB", (size) => capped(box, "ljos file Q --body -", bytes(size)));
  box.write("notes", bytes(1000));
  await holdsAt(LIMITS.materialBytes, "4 MiB", (size) =>
    capped(box, "ljos file Q --attach ~/notes --body -", bytes(size - 1000)),
  );
  await repository(box);
  await commit(box, { "big.txt": `${"x".repeat(98)}\n`.repeat(41_000) });
  const { stdout: id } = await capped(box, "ljos file Q --diff main");
  expect((await capped(box, `ljos brief reviewer ${id.trim()} --page 290`)).stdout).toContain("+xxx");
  expect((await capped(box, "ljos file Q --diff main --body -", bytes(100_000))).stderr).toContain("limit of 4 MiB");
  await commit(box, { "huge.txt": `${"x".repeat(98)}\n`.repeat(410_000) });
  expect((await capped(box, "ljos file Q --diff main")).stderr).toContain("limit of 4 MiB");
});

limitTest("an endless input is refused", async () => {
  const box = new Sandbox();
  for (const line of ["yes | ljos file Q --body -", "ljos file Q --attach /dev/zero", "ljos file Q --attach <(yes)"]) {
    expect(await capped(box, line)).toMatchObject({ code: 2, stderr: expect.stringContaining("limit of 4 MiB") });
  }
  expect((await capped(box, "yes ljos | ljos hook")).code).toBe(0);
});

limitTest("options, and personas on a panel", async () => {
  const box = new Sandbox();
  await holdsAt(LIMITS.options, "64", (count) => capped(box, `ljos file Q --options ${names(count)}`));
  for (const name of names(LIMITS.personas + 1))
    box.write(`.config/ljos/personas/${name}.md`, "---\ncheck: true\n---\n");
  await holdsAt(LIMITS.personas, "64", (count) => capped(box, `ljos panel Q --with ${names(count)}`));
});

test.skipIf(!time || noTmux)("a task and a reply", async () => {
  const box = new PaneBox();
  box.standIn("agent", "--silent");
  await holdsAt(LIMITS.materialBytes, "4 MiB", (size) =>
    capped(box, "ljos ask reviewer - --runner agent", bytes(size)),
  );
  const [task] = (await box.pane("reviewer")).tasks;
  await holdsAt(LIMITS.textBytes, "64 KiB", (size) => capped(box, `ljos reply ${task.id} -`, bytes(size)));
});

limitTest("a run's output: a persona that floods is ended, and of a check's the end is kept", async () => {
  const box = new Sandbox();
  const flood = (size: number) => `yes '{"' | head -c ${size}; echo`;
  await scriptedPersonas(box, { below: `${flood(LIMITS.runOutputBytes - 100)}; ${answer("yes")}`, endless: "yes" });
  await box.ok(["persona", "loud", "--check", `${flood(20 * LIMITS.runOutputBytes)} END`]);
  const { json } = await capped(box, "ljos panel Q --with below,endless,loud --jobs 1 --json");
  expect(json.ballots).toMatchObject([{ voter: "below" }, { voter: "loud", why: expect.stringMatching(/END$/) }]);
  expect(json.missing).toEqual([{ voter: "endless", reason: expect.stringContaining("limit of 16 MiB") }]);
});

test("a command nested 16 deep takes its record, and one past that has none", async () => {
  const reviewer = new StandIn(new Sandbox()).persona("reviewer");
  const nested = (depth: number) => `${"( ".repeat(depth)}ljos seat --json${" )".repeat(depth)}`;
  expect((await reviewer.run(nested(LIMITS.shellNesting))).json.evidence).toBe("call");
  expect((await reviewer.run(nested(LIMITS.shellNesting + 1))).json.evidence).toBe("env");
});

limitTest("a line that is huge, or nested without end, holds up neither the hook nor a sibling", async () => {
  const box = new Sandbox();
  const lines = ["$(".repeat(100_000), "( ".repeat(100_000), "eval ".repeat(100_000), `: ${"a ".repeat(4_000_000)};`];
  for (const line of lines.flatMap((start) => [`${start} ljos a`, `ljos a; ${start}`])) {
    const event = payload("claude/PreToolUse.Bash.subagent", { tool_input: { command: line } });
    expect(await capped(box, "ljos hook && ljos personas", JSON.stringify(event))).toMatchObject({
      code: 0,
      stderr: "",
    });
  }
});

test("10,000 stale records name nobody, and commands sweep them away a part at a time", async () => {
  const box = new Sandbox();
  const harness = new StandIn(box);
  await harness.persona("skeptic").call("ljos seat --json").before();
  const [path] = records(box);
  for (let index = 0; index < 10_000; index++) box.write(path.replace(/\w+\.json$/, `${index}.json`), box.read(path));
  await box.sh('find "$XDG_RUNTIME_DIR" -type f -exec touch -t 200001010000 {} +');
  expect((await harness.run("ljos seat --json")).json.evidence).toBe("env");
  expect((await harness.persona("reviewer").run("ljos seat --json")).json.persona).toBe("reviewer");
  for (let run = 0; run < 20; run++) await box.ok(["seat"]);
  expect(records(box)).toHaveLength(1);
});
