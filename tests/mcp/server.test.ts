import { expect, test } from "bun:test";
import { readProcess } from "../../src/system/processes.ts";
import { connect } from "../support/mcp-client.ts";
import { answer, scriptedPersonas } from "../support/runners.ts";
import { Sandbox, until } from "../support/sandbox.ts";

test("the ten tools are annotated, declare `_call`, and list in under 6,000 bytes", async () => {
  const { client } = await connect(new Sandbox());
  const result = await client.listTools();
  const names = "ask brief consensus file learn panel personas remember reply vote".split(" ");
  expect(result.tools.map(({ name }) => name).sort()).toEqual(names.map((name) => `ljos_${name}`));
  expect(Buffer.byteLength(JSON.stringify({ jsonrpc: "2.0", id: 1, result }))).toBeLessThan(6000);
  for (const { annotations, inputSchema } of result.tools) {
    expect(Object.keys(annotations ?? {})).not.toEqual([]);
    expect(inputSchema.properties).toHaveProperty("_call");
  }
});

test("a round over MCP gives what the command line gives", async () => {
  const box = new Sandbox();
  const { call } = await connect(box, { env: { LJOS_SESSION_ID: "s" } });
  const { id } = (await call("ljos_file", { title: "Which?", options: "a,b", with: ["reviewer"], body: null })).data;
  expect((await call("ljos_brief", { name: "reviewer" })).text).toBe(await box.ok(["brief", "reviewer"]));
  const vote = await call("ljos_vote", { decision: id, choice: "B", why: "x", as: "reviewer" });
  expect(vote.data).toMatchObject({ voter: "reviewer", choice: "b", session: "s", evidence: "env" });
  expect((await call("ljos_consensus", { decision: id })).data).toMatchObject(
    (await box.ljos(["consensus", id, "--json"])).json,
  );
  expect((await call("ljos_personas")).data.personas).toEqual((await box.ljos(["personas", "--json"])).json);
});

test("a null choice abstains, and a choice that is left out does not", async () => {
  const box = new Sandbox();
  const { call } = await connect(box);
  const decision = await box.ok(["file", "Ship it?"]);
  expect((await call("ljos_vote", { decision, why: "x" })).isError).toBe(true);
  expect((await call("ljos_vote", { decision, choice: null, why: "x" })).data).toMatchObject({
    choice: null,
    withdrawn: false,
  });
});

test("a refusal is an error that says what to do", async () => {
  const box = new Sandbox();
  const { call } = await connect(box);
  const ballot = { decision: await box.ok(["file", "Ship it?"]), choice: "yes", why: "x" };
  for (const [input, message] of [
    [{ ...ballot, choice: "maybe" }, "yes, no"],
    [{ ...ballot, confidense: 1 }, "Did you mean confidence?"],
    [{ ...ballot, why: 7 }, "why"],
  ] as const) {
    expect(await call("ljos_vote", input)).toMatchObject({ isError: true, text: expect.stringContaining(message) });
  }
  await call("ljos_vote", ballot);
  expect(await call("ljos_vote", ballot)).toMatchObject({
    isError: true,
    text: expect.stringContaining("already cast"),
  });
});

test("a panel sends progress, which shows no ballot", async () => {
  const box = new Sandbox();
  await scriptedPersonas(box, { a: answer("yes", "MARKER"), b: `sleep 0.2; ${answer("yes")}` });
  const { client } = await connect(box);
  const progress: string[] = [];
  const onprogress = ({ message }) => progress.push(message);
  const result = await client.callTool({ name: "ljos_panel", arguments: { question: "Ship it?" } }, undefined, {
    onprogress,
  });
  expect(result.structuredContent).toMatchObject({ state: "decided", choice: "yes" });
  expect(progress.join("\n")).toContain("a: cast");
  expect(progress.join("\n")).not.toMatch(/MARKER|yes/);
});

test.each(["cancels", "leaves"])("a panel's runs end when the client %s", async (how) => {
  const box = new Sandbox();
  await scriptedPersonas(box, { a: 'echo $$ >"$HOME/pid.tmp"; mv "$HOME/pid.tmp" "$HOME/pid"; sleep 600' });
  const { client } = await connect(box);
  const giveUp = new AbortController();
  const call = client
    .callTool({ name: "ljos_panel", arguments: { question: "Ship it?" } }, undefined, giveUp)
    .catch(() => ({ isError: true }));
  await until("the run", () => box.exists("pid"));
  if (how === "cancels") giveUp.abort();
  else await client.close();
  expect(await call).toMatchObject({ isError: true });
  await until("the run's end", async () => !(await readProcess(Number(box.read("pid")))));
});

test("the prompt walks through a panel of subagents", async () => {
  const { client } = await connect(new Sandbox());
  expect((await client.listPrompts()).prompts).toMatchObject([{ name: "run_a_panel" }]);
  const { messages } = await client.getPrompt({ name: "run_a_panel", arguments: { question: "Ship it?" } });
  expect(messages[0].content).toMatchObject({ text: expect.stringMatching(/Ship it\?.*ljos_panel.*ljos_consensus/s) });
});
