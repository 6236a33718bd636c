// The real harnesses' own interfaces, in a real tmux, against a scripted model.
import { describe, expect, test } from "bun:test";
import { shellQuote } from "../../../src/system/text.ts";
import type { Step } from "../../support/harnesses/driver.ts";
import { HARNESS_NAMES, type HarnessName, RealHarness } from "../../support/harnesses/harness.ts";
import { until } from "../../support/sandbox.ts";
import { tool } from "../../support/tools.ts";
import { noTmux, PaneBox } from "./pane-box.ts";

/** The model reads its task and the asker's code, and answers with that code. A task can say how. */
async function onboarded(name: HarnessName, { trusted = true } = {}) {
  const box = new PaneBox();
  const harness = new RealHarness(box, name);
  // Its default, auto mode, needs a check that a scripted model cannot give.
  if (name === "claude") box.program(name, `exec ${shellQuote(tool(name))} --permission-mode=manual "$@"`);
  await box.ok(["onboard", "--harness", name]);
  box.write("project/code.txt", "CODE-of-project");
  box.write("other/code.txt", "CODE-of-other");
  box.program("mytool", "touch ~/approved");
  for (const dir of trusted ? [box.project, box.homeOf(name === "claude" ? "" : "reviewer")] : []) {
    await harness.trust(dir);
  }
  harness.answer(({ prompt, calls }): Step[] => {
    const [path, task] = [...prompt.matchAll(/\/\S*\/inbox\/(t-\w+)\.md/g)].at(-1) ?? [];
    if (!path) return [];
    const text = box.read(path);
    const vote = /^ljos vote \S+/m.exec(text);
    if (vote) return [{ read: path }, { shell: `${vote[0]} --for yes --why fine` }];
    if (text.includes("Overstep")) {
      const input = name === "codex" ? { sandbox_permissions: "require_escalated", justification: "a step" } : {};
      return [name === "opencode" ? { read: box.path("other/code.txt") } : { shell: "mytool", input }];
    }
    const code = /CODE-\w+-\w+/.exec(calls[1]?.result ?? "")?.[0] ?? "unread";
    return [
      { read: path },
      { read: `${/folder "(.*?)"/.exec(text)?.[1]}/code.txt` },
      text.includes("By MCP")
        ? { mcp: "ljos_reply", input: { task, text: code } }
        : { shell: `ljos reply ${task} ${code}` },
      { say: `ended-${task}` },
    ];
  });
  /** The script cannot pick up a turn that was cut short, so this waits until the harness has saved its end. */
  async function ask(text: string, cwd?: string) {
    const reply = await box.replyTo("reviewer", text, ["--runner", name], { cwd });
    const saved = ["grep", "-rqa", `ended-${(await box.pane("reviewer")).tasks.at(-1).id}`, box.home];
    await until("the turn's end", () => Bun.sleep(200).then(async () => (await box.run(saved)).code === 0));
    return reply;
  }
  return { box, harness, ask };
}

describe.each(HARNESS_NAMES)("%s in a tmux pane", (name) => {
  test.skipIf(noTmux || !tool(name))("replies, is reused and resumed, and no key answers its dialog", async () => {
    const { box, harness, ask } = await onboarded(name);
    expect(await ask("First.")).toBe("CODE-of-project");
    const pane = box.read(`${box.homeOf("reviewer")}/pane.json`);
    expect(await ask("By MCP.")).toBe("CODE-of-project");
    expect(box.read(`${box.homeOf("reviewer")}/pane.json`)).toBe(pane);

    await box.ok(["panes", "close", "reviewer"]);
    expect(await ask("After a pause.")).toBe("CODE-of-project");
    const [first] = (await box.pane("reviewer")).tasks;
    expect(harness.requests.at(-1).text).toContain(first.id);

    await box.ask("reviewer", "Overstep.", ["--runner", name]);
    await until("a dialog", async () => /1\. Yes|1 \(●\) Yes|Allow once/.test(await box.screenOf("reviewer")));
    const held = await box.ask("reviewer", "Meanwhile.", ["--runner", name]);
    expect([held.code, held.json.detail]).toEqual([1, expect.stringContaining("a dialog is open")]);
    expect((await box.states("reviewer")).slice(-2)).toEqual(["received", "pending"]);
    expect(box.exists("approved")).toBe(false);
  });
});

describe.skipIf(noTmux || !tool("claude"))("Claude Code", () => {
  test("gives a ballot for each persona of a panel, bound to its own session and not the convener's", async () => {
    const { box } = await onboarded("claude");
    const convener = { env: { CLAUDE_CODE_SESSION_ID: "convener", CLAUDECODE: "1" } };
    const line = ["panel", "Ship it?", "--in", "panes", "--with", "reviewer,skeptic", "--json"];
    const { code, json } = await box.ljos(line, convener);
    expect([code, json.counts]).toEqual([0, { yes: 2, no: 0 }]);
    expect(json.ballots.map(({ voter, evidence, harness }) => [voter, evidence, harness]).sort()).toEqual([
      ["reviewer", "call", "claude"],
      ["skeptic", "call", "claude"],
    ]);
    expect(new Set(["convener", ...json.ballots.map(({ session }) => session)]).size).toBe(3);
  });

  test("keeps its trust dialog open through two asks, and takes both tasks once the user has answered", async () => {
    const { box, harness } = await onboarded("claude", { trusted: false });
    for (const text of ["First.", "Second."]) {
      const { stdout } = await box.ljos(["ask", "reviewer", text]);
      expect(stdout).toMatch(/pending .*a dialog is open.*`ljos panes attach reviewer`/);
    }
    expect(await box.screenOf("reviewer")).toContain("❯ No, exit");
    expect(harness.requests).toEqual([]);
    await until("the user's choice", async () => {
      await box.tmux("send-keys", "-t", box.paneId("reviewer"), "Down");
      return Bun.sleep(1000).then(async () => (await box.screenOf("reviewer")).includes("❯ Yes"));
    });
    await box.tmux("send-keys", "-t", box.paneId("reviewer"), "Enter");
    await until("the first reply", async () => (await box.states("reviewer")).join() === "answered,handed");
    const [, second] = (await box.pane("reviewer")).tasks;
    await until("the second task", () => harness.requests.at(-1).text.includes(`/inbox/${second.id}.md`));
  });

  test("reads a second folder in the pane that the first one opened, and starts again without a question", async () => {
    const { box, ask } = await onboarded("claude");
    await ask("First.");
    expect(await ask("Second.", box.path("other"))).toBe("CODE-of-other");
    await box.ok(["panes", "close", "reviewer"]);
    expect(await ask("Third.")).toBe("CODE-of-project");
  });
});
