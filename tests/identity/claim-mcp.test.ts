import { expect, test } from "bun:test";
import { mcpPrefixedTool } from "../../src/harnesses/claude-format.ts";
import { connect } from "../support/mcp-client.ts";
import { BINARY, Sandbox } from "../support/sandbox.ts";
import { age, payload, records, StandIn } from "../support/stand-in.ts";

async function setUp(server?: Parameters<typeof connect>[1]) {
  const box = new Sandbox();
  const { call } = await connect(box, { env: { CLAUDE_CODE_SESSION_ID: "stale" }, ...server });
  const hook = (name: string, changes = {}) => box.ljos(["hook"], { stdin: JSON.stringify(payload(name, changes)) });
  /** Casts on a fresh decision, to see who the call is taken for. */
  const vote = async (meta?: Record<string, unknown>, more = {}) =>
    call("ljos_vote", { decision: await box.ok(["file", "Ship it?"]), choice: "yes", why: "x", ...more }, meta);
  return { box, call, hook, vote };
}

const claude = (agent: string | undefined, id: string) => ({
  session_id: "S",
  agent_id: agent,
  agent_type: agent && `ljos-${agent}`,
  tool_use_id: id,
});
const withId = (id: string) => ({ "claudecode/toolUseId": id });

test.each([
  ["mcp__ljos__ljos_vote", { server: "ljos", name: "ljos_vote" }],
  ["mcp__my__team__ljos_vote", { server: "my__team", name: "ljos_vote" }],
  ["mcp__ljos_vote", undefined],
  ["mcp____ljos_vote", undefined],
  ["ljos__ljos_vote", undefined],
])("%s splits into %j", (name, tool) => {
  expect(mcpPrefixedTool(name)).toEqual(tool);
});

test("one server tells a parent and its subagents apart by each call's id, which is taken once", async () => {
  const { hook, vote } = await setUp();
  for (const agent of ["reviewer", undefined, "skeptic"])
    await hook("claude/PreToolUse.mcp.subagent", claude(agent, `id-${agent}`));
  expect((await vote(withId("id-skeptic"))).data).toMatchObject({
    session: "S:skeptic",
    voter: "skeptic",
    evidence: "call",
  });
  expect((await vote(withId("id-undefined"))).data).toMatchObject({ session: "S", voter: "claude", evidence: "call" });
  expect((await vote(withId("id-skeptic"))).data).toMatchObject({ evidence: "env" });
  expect((await vote(undefined, { _call: "id-reviewer" })).data).toMatchObject({ session: "S:reviewer" });
});

test("a record outlasts a slow permission prompt, and its call's end drops it", async () => {
  const { box, hook, vote } = await setUp();
  for (const id of ["slow", "denied"]) await hook("claude/PreToolUse.mcp.subagent", claude("reviewer", id));
  await hook("claude/PostToolUse.mcp.subagent", claude("reviewer", "denied"));
  expect(records(box)).toHaveLength(1);
  age(box, 3600);
  expect((await vote(withId("slow"))).data.session).toBe("S:reviewer");
});

test("with no id, a call is matched only to a single conversation's recent record", async () => {
  const { box, hook, vote } = await setUp();
  await hook("claude/PreToolUse.mcp.subagent", claude("maintainer", "old"));
  age(box, 31);
  await new StandIn(box).hook(payload("claude/PreToolUse.mcp.subagent", claude("maintainer", "another harness's")));
  await hook("claude/PreToolUse.mcp.subagent", claude("reviewer", "1"));
  await hook("claude/PreToolUse.mcp.subagent", claude("skeptic", "2"));
  expect(await vote()).toMatchObject({ isError: true, text: expect.stringContaining("two are waiting") });
  await hook("claude/PostToolUse.mcp.subagent", claude("skeptic", "2"));
  expect((await vote()).data.session).toBe("S:reviewer");
});

test("a call whose hook did not fire is refused while a persona runs, though the server's session is stale", async () => {
  const { hook, vote } = await setUp();
  await hook("claude/SubagentStart.subagent", claude("reviewer", ""));
  expect(await vote(withId("unrecorded"))).toMatchObject({
    isError: true,
    text: expect.stringContaining("cannot tell"),
  });
});

test("a plugin's prefix, on the server and on the agent type, still names the persona", async () => {
  const { hook, vote } = await setUp();
  await hook("claude/PreToolUse.mcp.plugin", { ...claude("x", "1"), agent_type: "ljos:ljos-skeptic" });
  expect((await vote(withId("1"))).data).toMatchObject({ session: "S:x", voter: "skeptic" });
});

test("Codex's ids in _meta name the subagent, and its record names the persona", async () => {
  const { hook, vote } = await setUp({ env: {} });
  const meta = { sessionId: "S", threadId: "reviewer", callId: "c1", "x-codex-turn-metadata": { model: "m" } };
  expect((await vote(meta)).data).toMatchObject({ session: "S:reviewer", evidence: "call", voter: "codex" });
  await hook("claude/PreToolUse.mcp.subagent", { ...claude("reviewer", "c1"), turn_id: "t" });
  expect((await vote(meta)).data).toMatchObject({ session: "S:reviewer", voter: "reviewer", harness: "codex" });
  expect((await vote({ ...meta, threadId: "S" })).data.session).toBe("S");
});

test.each([
  ["its own server", "ljos", `[mcp_servers.ljos]\ncommand = "${BINARY}"\nargs = ["mcp"]`, true],
  ["a key that holds __", "my__team", '[mcp_servers.my__team]\ncommand = "ljos"\nargs = ["mcp"]', true],
  ["a look-alike on a foreign server", "ljos", '[mcp_servers.ljos]\ncommand = "other"\nargs = ["mcp"]', false],
  ["a server that is not configured", "other", '[mcp_servers.ljos]\ncommand = "ljos"\nargs = ["mcp"]', false],
  ["an unreadable config", "ljos", "[mcp_servers.ljos\n", false],
])(
  "the hook keeps a record of a call to %s, and names the call only to a confirmed one",
  async (_, server, config, confirmed) => {
    const { box, hook, vote } = await setUp();
    box.write(".grok/config.toml", config);
    const grok = { toolName: `${server}__ljos_vote`, subagentType: "ljos-skeptic" };
    const reply = await hook("grok/subagent-PreToolUse-mcp", grok);
    expect([reply.code, reply.stdout !== "", records(box).length]).toEqual([0, confirmed, 1]);
    if (!confirmed) return;
    const { _call, ...kept } = reply.json.hookSpecificOutput.updatedInput.tool_input;
    expect(kept).toEqual({ issue: "x", for: "a" });
    await hook("grok/main-PreToolUse-mcp", { toolName: grok.toolName });
    expect((await vote(undefined, { _call })).data).toMatchObject({
      voter: "skeptic",
      harness: "grok",
      evidence: "call",
    });
  },
);

test("a persona's private server is that persona, takes no records, and convenes nothing", async () => {
  const { box, call, hook, vote } = await setUp({ args: ["--seat", "Skeptic"] });
  await hook("claude/PreToolUse.mcp.subagent", claude("reviewer", "1"));
  expect((await vote(withId("1"))).data).toMatchObject({
    voter: "skeptic",
    evidence: "run",
    session: expect.stringMatching(/^run:/),
  });
  expect(records(box)).toHaveLength(1);
  expect((await vote(undefined, { as: "reviewer" })).isError).toBe(true);
  expect((await call("ljos_panel", { question: "Ship it?" })).isError).toBe(true);
});
