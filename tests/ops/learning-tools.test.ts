import { expect, test } from "bun:test";
import { addPersonas, decide } from "../support/deciding.ts";
import { connect } from "../support/mcp-client.ts";
import { Sandbox } from "../support/sandbox.ts";

test("ljos_learn closes a decision, but not for a persona", async () => {
  const box = new Sandbox();
  await addPersonas(box, "a", "b");
  const decision = await decide(box, { a: "yes", b: "no" });
  const [main, persona] = [await connect(box), await connect(box, { env: { LJOS_SEAT: "a" } })];
  const refusal = await persona.call("ljos_learn", { decision, outcome: "yes" });
  expect(refusal).toMatchObject({ isError: true, text: expect.stringContaining("cannot record an outcome") });
  const { data, text } = await main.call("ljos_learn", { decision, outcome: "no" });
  expect(data).toMatchObject({
    change: "closed",
    voters: [
      { voter: "b", right: true },
      { voter: "a", right: false },
    ],
  });
  expect(text).toContain("material as filed");
});

test("ljos_remember reaches a persona's own lessons only", async () => {
  const box = new Sandbox();
  await addPersonas(box, "a", "b");
  const { call } = await connect(box, { args: ["--seat", "a"] });
  await call("ljos_remember", { text: "Read the tests." });
  expect(await box.ok(["brief", "a", await decide(box, {})])).toContain("- Read the tests.");
  const refusal = await call("ljos_remember", { list: true, as: "b" });
  expect(refusal).toMatchObject({ isError: true, text: expect.stringContaining("cannot act as b") });
  expect((await call("ljos_remember", { drop: 1 })).data.lessons).toEqual([]);
});
