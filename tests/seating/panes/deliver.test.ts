import { describe, expect, test } from "bun:test";
import { until } from "../../support/sandbox.ts";
import { noTmux, PaneBox, tmuxTable } from "./pane-box.ts";

const TOOLS = {
  tmux: "",
  "a table that can read the screen": tmuxTable("mine", { read: ["tmux", "capture-pane", "-p", "-t", "={label}:"] }),
  "a table that cannot": tmuxTable("mine"),
};

function boxWith(table: string, runner: string, ...flags: string[]) {
  const box = new PaneBox();
  box.tables(table);
  box.standIn(runner, ...flags);
  const ask = (text: string, ...more: string[]) => box.ask("reviewer", text, ["--runner", runner, ...more]);
  const approve = () => box.tmux("send-keys", "-t", "%0", "Enter");
  const dialog = (text: string) =>
    until("the dialog", async () => (await box.tmux("capture-pane", "-p", "-t", "%0")).stdout.includes(text));
  return { box, ask, approve, dialog };
}

describe.skipIf(noTmux).each(Object.entries(TOOLS))("a built-in harness in %s", (_, table) => {
  test("gets no key while a trust dialog is open, and both its tasks once the user has answered", async () => {
    const { box, ask, approve, dialog } = boxWith(table, "claude", "--trust");
    await ask("one");
    await dialog("trust");
    const { code, json } = await ask("two");
    expect([code, json.state, json.detail]).toEqual([1, "pending", expect.stringContaining("panes attach reviewer")]);
    expect(box.logged("reviewer", "keys")).toEqual([]);
    await approve();
    await until("both answers", async () => (await box.states("reviewer")).join() === "answered,answered");
    expect(box.logged("reviewer", "keys")).toEqual(["\r"]);
  });

  test("gets no key while a permission dialog is open", async () => {
    const { box, ask, dialog } = boxWith(table, "claude", "--permission");
    await ask("one");
    await dialog("proceed");
    const { code, json } = await ask("two", "--timeout", "1.5");
    expect([code, json.state, json.detail]).toEqual([1, "pending", expect.stringContaining("dialog")]);
    expect(box.logged("reviewer", "keys")).toEqual([]);
  });
});

describe.skipIf(noTmux)("a dialog in tmux", () => {
  test("holds the first task of a table's harness, which --wait hands over once it is answered", async () => {
    const { box, ask, approve } = boxWith("", "agent", "--trust");
    const held = await ask("one");
    expect([held.code, held.json.state]).toEqual([1, "pending"]);
    const waiting = ask("one", "--wait");
    expect(box.logged("reviewer", "keys")).toEqual([]);
    await approve();
    expect((await waiting).json).toMatchObject({ task: held.json.task, reply: "reviewer read one" });
    expect(box.logged("reviewer", "lines")).toHaveLength(1);
  });

  test("that ljos cannot recognise gets no Enter, since the typed text does not show", async () => {
    const { box, ask } = boxWith("", "claude", "--trust", "--odd");
    await ask("one");
    expect((await ask("two")).json).toMatchObject({ state: "pending", detail: expect.stringContaining("may be open") });
    expect(box.logged("reviewer", "keys").join("")).toMatch(/^[^\r]+$/);
  });

  test("that opens after the text was typed gets no Enter", async () => {
    const { box, ask } = boxWith("", "agent");
    box.program("agent", "stty raw -echo; echo ready; head -c 1 > /dev/null; echo 'Allow this? [y/N]'; cat > rest");
    expect((await ask("one")).json.state).toBe("pending");
    expect(box.read(`${box.homeOf("reviewer")}/rest`)).toMatch(/^[^\r]+\.md$/);
  });
});
