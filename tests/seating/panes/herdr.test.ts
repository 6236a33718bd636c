import { describe, expect, test } from "bun:test";
import { until } from "../../support/sandbox.ts";
import { noTmux, PaneBox } from "./pane-box.ts";

function herdrBox(settings?: object) {
  const box = new PaneBox({ homeName: "it's a #home" });
  box.fakeHerdr(settings);
  box.env.LJOS_PANE_TOOL = "herdr";
  const calls = (command: string) => box.entries("herdr.jsonl").filter((args) => args.join(" ").startsWith(command));
  return { box, calls };
}

describe.skipIf(noTmux)("a pane in (a fake) herdr", () => {
  test("is one workspace in the persona's home, where every task is an agent's prompt", async () => {
    const { box, calls } = herdrBox();
    box.standIn("claude");
    for (const text of ["one", "two"]) {
      expect(await box.replyTo("reviewer", text, ["--runner", "claude"])).toBe(`reviewer read ${text}`);
    }
    const place = ["--cwd", box.homeOf("reviewer"), "--label", "persona-reviewer", "--env", "LJOS_SEAT=reviewer"];
    expect(calls("workspace create")).toEqual([["workspace", "create", ...place, "--no-focus"]]);
    expect([calls("pane run"), calls("agent prompt"), calls("pane send")].map(({ length }) => length)).toEqual([
      1, 2, 0,
    ]);
    await box.ok(["panes", "attach", "reviewer"]);
    await box.ok(["panes", "close", "reviewer"]);
    expect(["workspace focus w1", "workspace close w1"].map((call) => calls(call).length)).toEqual([1, 1]);
  });

  test("gets typed keys when herdr does not know its runner", async () => {
    const { box } = herdrBox({ promptError: "agent_not_found" });
    box.standIn("agent", "--slow-enter");
    expect(await box.replyTo("reviewer", "one")).toBe("reviewer read one");
  });

  test("gets nothing while its agent is blocked, and no other tool is tried", async () => {
    const { box } = herdrBox({ promptError: "agent_blocked" });
    const { code, json } = await box.ask("reviewer", "one", [], { env: { LJOS_PANE_TOOL: undefined } });
    expect([code, json.tool, json.state]).toEqual([1, "herdr", "pending"]);
    expect(json.detail).toContain("ljos panes attach reviewer");
    expect(box.logged("reviewer", "keys")).toEqual([]);
  });

  test("is not sent a stalled prompt again", async () => {
    const { box, calls } = herdrBox({ promptError: "agent_prompt_stalled" });
    const { code, json } = await box.ask("reviewer", "one");
    expect([code, json.detail]).toEqual([1, expect.stringContaining("herdr says agent prompt stalled")]);
    expect([calls("agent prompt").length, calls("pane send").length]).toEqual([1, 0]);
  });

  test("is not confused with the one that has its id after a restart", async () => {
    const { box, calls } = herdrBox();
    await box.replyTo("reviewer", "one");
    await box.tmux("-L", "herdr", "kill-server");
    const create = ["herdr", "workspace", "create", "--cwd", "/", "--label", "mine", "--env", "A=b"];
    const created = await until("a new server", async () => (await box.run(create)).stdout);
    expect(JSON.parse(created).result.root_pane.pane_id).toBe(box.paneId("reviewer"));
    expect(await box.replyTo("reviewer", "two")).toBe("reviewer read two");
    expect(calls("agent prompt").map((args) => args[2])).toEqual(["w1:p1", "w2:p1"]);
    expect(calls("workspace close")).toEqual([]);
  });

  test("whose shell drops what is typed at first is said never to have started", async () => {
    const { box, calls } = herdrBox({ shell: "read -r dropped; exec bash --norc" });
    const { code, json } = await box.ask("reviewer", "one");
    expect([code, json.state, json.detail]).toEqual([1, "pending", expect.stringContaining("never started")]);
    expect([calls("agent prompt").length, calls("workspace close").length]).toEqual([0, 1]);
  });

  test("whose shell is only slow starts its runner once", async () => {
    const { box } = herdrBox({ shell: "sleep 2; exec bash --norc" });
    await box.replyTo("reviewer", "one");
    expect([box.logged("reviewer", "starts").length, box.logged("reviewer", "lines").length]).toEqual([1, 1]);
  });

  test("gives way to tmux when the server is down", async () => {
    const { box } = herdrBox({ running: false });
    const { json } = await box.ask("reviewer", "one", [], { env: { LJOS_PANE_TOOL: undefined } });
    expect(json).toMatchObject({
      tool: "tmux",
      refusals: [{ tool: "herdr", reason: expect.stringMatching(/not running/) }],
    });
  });
});
