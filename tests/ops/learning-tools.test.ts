import { expect, test } from "bun:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { addPersonas, decide } from "../support/deciding.ts";
import { BINARY, Sandbox } from "../support/sandbox.ts";

async function connect(box, ...flags) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: BINARY, args: ["mcp", ...flags], env: box.env, cwd: box.project }),
  );
  box.onRemove(() => client.close());
  return (name, args) => client.callTool({ name, arguments: args }).catch(() => ({ isError: true }));
}

test("ljos_learn closes a decision, but not for a persona", async () => {
  const box = new Sandbox();
  await addPersonas(box, "a", "b");
  const decision = await decide(box, { a: "yes", b: "no" });
  const [main, persona] = [await connect(box), await connect(box, "--seat", "a")];
  expect(await persona("ljos_learn", { decision, outcome: "yes" })).toMatchObject({ isError: true });
  const { content, structuredContent } = await main("ljos_learn", { decision, outcome: "no" });
  expect(structuredContent).toMatchObject({
    change: "closed",
    voters: [
      { voter: "b", right: true },
      { voter: "a", right: false },
    ],
  });
  expect(content[0].text).toContain("material as filed");
});

test("ljos_remember reaches a persona's own lessons only", async () => {
  const box = new Sandbox();
  await addPersonas(box, "a", "b");
  const persona = await connect(box, "--seat", "a");
  await persona("ljos_remember", { text: "Read the tests." });
  expect(await box.ok(["brief", "a", await decide(box, {})])).toContain("- Read the tests.");
  expect(await persona("ljos_remember", { list: true, as: "b" })).toMatchObject({ isError: true });
  expect((await persona("ljos_remember", { drop: 1 })).structuredContent).toMatchObject({ lessons: [] });
});
