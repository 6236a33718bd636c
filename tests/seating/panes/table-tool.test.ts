import { describe, expect, test } from "bun:test";
import { isAlive, noTmux, PaneBox, tmuxTable } from "./pane-box.ts";

const only = (tool: string) => ({ env: { LJOS_PANE_TOOL: tool } });
const nope = ["sh", "-c", "echo nope; exit 1"];

describe.skipIf(noTmux)("a [[tool]] table", () => {
  test("works as the manual's example has it", async () => {
    const box = new PaneBox();
    box.standIn("agent", "--slow-enter");
    box.program(
      "mytool",
      `case $1 in
        new-pane) cd "$3" && tmux new-session -d -s "$5" "$7" "$8";;
        send) tmux send-keys -t "=$3:" -l "$4";;
        send-key) tmux send-keys -t "=$3:" "$4";;
        has-pane) tmux has-session -t "=$2";;
      esac`,
    );
    box.tables(`[[tool]]
name = "mytool"
detect = ["mytool", "--version"]
open = [["mytool", "new-pane", "--cwd", "{home}", "--name", "{label}", "--", "sh", "{script}"]]
prompt = [["mytool", "send", "--pane", "{label}", "{line}"], ["mytool", "send-key", "--pane", "{label}", "Enter"]]
alive = ["mytool", "has-pane", "{label}"]
ready_s = 8`);
    for (const text of ["one", "two"]) expect(await box.replyTo("reviewer", text)).toBe(`reviewer read ${text}`);
    expect(await box.pane("reviewer")).toMatchObject({ tool: "mytool", alive: true });
    expect(box.logged("reviewer", "starts")).toHaveLength(1);
  });

  test("needs only five keys, with which its pane is still reopened and closed", async () => {
    const box = new PaneBox({ homeName: "a {line} 'home'" });
    box.tables(tmuxTable("small", { ready: null }));
    await box.replyTo("reviewer", "one");
    await box.killRunner("reviewer");
    expect(await box.replyTo("reviewer", "two")).toBe("reviewer read two");
    expect((await box.ljos(["panes", "attach", "reviewer"])).stderr).toContain("has no `attach`");
    await box.ok(["panes", "close", "reviewer"]);
    expect(box.logged("reviewer", "starts").map(({ pid }) => isAlive(pid))).toEqual([false, false]);
  });

  test("can open a shell, run the script in it, fall back to typing, and start the runner again", async () => {
    const box = new PaneBox();
    const run = ["tmux", "send-keys", "-t", "{pane}", "sh {script_q}", "Enter"];
    const keys = {
      open: [
        nope,
        ["tmux", "new-session", "-d", "-s", "{label}", "-P", "-F", '{"a/b": [{"id": "#{pane_id}"}] #}', "sh"],
      ],
      pane_pointer: "/a~1b/0/id",
      // The last run's output is still on the screen, so only an empty prompt at its end shows that this one listens.
      ready: ["sh", "-c", "tmux capture-pane -p -t $0 | grep . | tail -n 1 | grep -qx '> *'", "{pane}"],
      ...{ run, respawn: run, prompt: nope, unknown_agent: "nope" },
      type_line: ["tmux", "send-keys", "-t", "{pane}", "{line}", "Enter"],
      close: ["tmux", "kill-pane", "-t", "{pane}"],
      attach: ["sh", "-c", "echo at $0 of $1 in $2", "{pane}", "{name}", "{session}"],
    };
    box.tables(tmuxTable("full", keys));
    box.env.LJOS_PANE_TOOL = "full";
    await box.replyTo("reviewer", "one");
    await box.killRunner("reviewer");
    expect(await box.replyTo("reviewer", "two")).toBe("reviewer read two");
    expect(await box.ok(["panes", "attach", "reviewer"])).toBe("at %0 of reviewer in ljos-personas");
    expect(await box.screenOf("reviewer")).not.toContain("not found");
    await box.ok(["panes", "close", "reviewer"]);
    expect((await box.tmux("list-panes", "-a")).stdout).toBe("");
  });

  test("that refuses is quoted, and the next tool takes the task", async () => {
    const box = new PaneBox();
    const hangs = ["sh", "-c", "echo $$ > ~/hung; exec sleep 600"];
    const tables = [
      tmuxTable("a", { detect: hangs }),
      tmuxTable("b", { open: nope }),
      tmuxTable("c", { prompt: nope }),
    ];
    box.tables(tables.join(""));
    const { code, stdout } = await box.ljos(["ask", "reviewer", "one", "--runner", "agent"]);
    expect(code).toBe(0);
    expect(stdout).toContain(
      "tmux pane (agent); a refused: detect timed out after 10 s; b refused: open exited 1: nope; " +
        "c refused: prompt exited 1: nope\n",
    );
    expect(isAlive(Number(box.read("hung")))).toBe(false);
    expect(box.logged("reviewer", "starts").map(({ pid }) => isAlive(pid))).toEqual([false, true]);
  });

  test("that is the only tool, and refuses, fails the ask and leaves the task pending", async () => {
    const box = new PaneBox();
    box.tables(tmuxTable("tmux", { prompt: nope, type_line: ["touch", "typed"], unknown_agent: "no such agent" }));
    const { code, json } = await box.ask("reviewer", "one");
    const refusals = [{ tool: "tmux", reason: "prompt exited 1: nope" }];
    expect([code, json]).toMatchObject([1, { tool: null, state: "pending", refusals, reply: null }]);
    expect(await box.pane("reviewer")).toMatchObject({ alive: false, tasks: [{ id: json.task, state: "pending" }] });
    expect(box.exists(`${box.homeOf("reviewer")}/typed`)).toBe(false);
  });

  test("whose every verb exits 0 and does nothing gets a warning, and no task counts as received", async () => {
    const box = new PaneBox();
    box.tables(tmuxTable("idle", { open: ["true"], alive: ["true"], prompt: ["true"], ready: ["true"] }));
    const { json } = await box.ask("reviewer", "one");
    expect(json).toMatchObject({ status: "warn", state: "handed", detail: expect.stringContaining("not been seen") });
    expect(await box.pane("reviewer")).toMatchObject({ tasks: [{ state: "handed" }] });
  });

  test("that never gets ready has nothing typed into it", async () => {
    const box = new PaneBox();
    box.tables(tmuxTable("tmux", { ready: ["false"], ready_s: 0.5 }));
    expect((await box.ask("reviewer", "one")).json.detail).toContain("not ready after 0.5 s");
    expect(box.logged("reviewer", "keys")).toEqual([]);
  });

  test("passes on what a failing runner wrote to stderr", async () => {
    const box = new PaneBox();
    box.tables(tmuxTable("blind", { ready: null, ready_s: 100 }));
    box.program("agent", "echo boom >&2; exit 3");
    const { code, json } = await box.ask("reviewer", "one");
    expect([code, json.detail]).toEqual([1, expect.stringContaining("agent exited 3 as it started: boom")]);
    expect((await box.tmux("has-session")).code).toBe(1);
  });

  test.each([
    [{ alive: null }, "`alive` is needed"],
    [{ prompt: null }, "`prompt` is needed, or else `type_line`"],
    [{ open: ["x", "{pane}"] }, "`open` has the unknown placeholder {pane}"],
    [{ pane_pointer: "id" }, "`pane_pointer` must start with /"],
    [{ promt: ["x"] }, "`promt` is not a key. Did you mean `prompt`?"],
  ])("with %j is a mistake that names the file, the table and the key", async (keys, message) => {
    const box = new PaneBox();
    box.tables(tmuxTable("mine", keys));
    const { code, stderr } = await box.ask("reviewer", "one");
    expect([code, stderr]).toEqual([2, expect.stringContaining(`harnesses.toml: in [[tool]] "mine", ${message}`)]);
  });
});

describe.skipIf(noTmux)("the choice of a tool", () => {
  test("goes to the user's tables, then herdr, then tmux, unless LJOS_PANE_TOOL names one", async () => {
    const box = new PaneBox();
    const toolFor = async (options?: object) => (await box.ask("reviewer", "one", ["--wait"], options)).json.tool;
    box.fakeHerdr();
    box.tables(tmuxTable("mine"));
    expect(await toolFor()).toBe("mine");
    expect(await toolFor(only(" TMUX"))).toBe("tmux");
    expect(await toolFor()).toBe("tmux");
    await box.ok(["panes", "close", "--all"]);
    box.tables("");
    expect(await toolFor()).toBe("herdr");
    expect(box.logged("reviewer", "starts").map(({ pid }) => isAlive(pid))).toEqual([false, false, true]);
    const unknown = await box.ask("reviewer", "one", [], only("screen"));
    expect([unknown.code, unknown.stderr]).toEqual([2, expect.stringContaining("The tools are: herdr, tmux.")]);
  });

  test("is not swayed by a .env in the folder", async () => {
    const box = new PaneBox();
    box.write("project/.env", "LJOS_PANE_TOOL=nonsense\n");
    expect((await box.ask("reviewer", "one")).json.tool).toBe("tmux");
  });

  test("says what to install when there is none", async () => {
    const box = new PaneBox();
    const { code, json } = await box.ask("reviewer", "one", [], { env: { PATH: box.home } });
    expect([code, json.state, json.detail]).toEqual([1, "pending", expect.stringContaining("Install tmux or herdr")]);
  });
});
