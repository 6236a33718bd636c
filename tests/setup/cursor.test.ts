// Cursor cannot be installed for tests. A script plays it, with payloads written from its documentation.
import { expect, test } from "bun:test";
import { homeWith } from "./homes.ts";

const PLAYER = `
const [hook, payload, line] = process.argv.slice(2);
for (const [command, stdin] of [[hook, payload], [line, ""]]) {
  process.stdout.write(Bun.spawnSync(["sh", "-c", command], { stdin: new Blob([stdin]) }).stdout);
}`;

/** Fires the hook that `onboard` registered for a tool, then runs the call's line. Gives the output of both. */
async function call(box, conversation: string, tool_name: string, line: string, env = {}) {
  const { hooks } = JSON.parse(box.read(".cursor/hooks.json"));
  const { command } = hooks.preToolUse.find(({ matcher }) => new RegExp(matcher).test(tool_name));
  const payload = {
    hook_event_name: "preToolUse",
    cursor_version: "3.18.25",
    conversation_id: conversation,
    generation_id: "g",
    tool_name,
    tool_input: { command: line },
    tool_use_id: crypto.randomUUID(),
  };
  const argv = [process.execPath, box.write("cursor.js", PLAYER), command, JSON.stringify(payload), `${line} 2>&1`];
  const { stdout } = await box.run(argv, { env: { CURSOR_CONVERSATION_ID: conversation, ...env } });
  return { reply: JSON.parse(stdout.split("\n")[0]), output: stdout };
}

test("each conversation casts once, as the persona that it names", async () => {
  const box = homeWith(["cursor-agent"]);
  await box.ok(["onboard"]);
  const id = await box.ok(["file", "Is it fine?"]);
  const vote = (conversation: string, name: string) =>
    call(box, conversation, "Shell", `ljos vote ${id} --as ${name} --for yes --why 'It holds.'`);

  expect((await vote("a", "reviewer")).reply).toEqual({ permission: "allow" });
  await vote("b", "skeptic");

  expect((await vote("a", "maintainer")).output).toContain("already cast");
  expect((await box.ljos(["consensus", id, "--json"])).json.ballots).toMatchObject([
    { voter: "reviewer", session: "a", evidence: "call", harness: "cursor" },
    { voter: "skeptic", session: "b", evidence: "call", harness: "cursor" },
  ]);
});

test("an edit is denied in a persona's pane, and nowhere else", async () => {
  const box = homeWith(["cursor-agent"]);
  await box.ok(["onboard"]);
  expect((await call(box, "a", "Write", "true")).reply.permission).toBe("allow");
  expect((await call(box, "a", "Write", "true", { LJOS_SEAT: "skeptic" })).reply.permission).toBe("deny");
});

test("Claude Code's hook line, which Cursor also runs, answers it in Cursor's form", async () => {
  const box = homeWith(["claude"]);
  await box.ok(["onboard"]);
  const [{ command }] = JSON.parse(box.read(".claude/settings.json")).hooks.PreToolUse[0].hooks;
  box.write(".cursor/hooks.json", { hooks: { preToolUse: [{ command }] } });
  expect((await call(box, "a", "Shell", "true")).reply).toEqual({ permission: "allow" });
  expect((await call(box, "a", "Shell", "ljos seat")).output).toMatch(/call\nharness +cursor/);
});
