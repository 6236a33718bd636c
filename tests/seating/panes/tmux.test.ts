import { describe, expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { until } from "../../support/sandbox.ts";
import { isAlive, noTmux, PaneBox } from "./pane-box.ts";

describe.skipIf(noTmux)("a pane in tmux", () => {
  test("is opened once, and found again", async () => {
    const box = new PaneBox();
    const first = await box.ljos(["ask", "Reviewer", "one", "--runner", "agent", "--wait"]);
    expect(first).toMatchObject({ code: 0, stdout: "reviewer read one\n" });
    const second = await box.ljos(["ask", "reviewer", "two"]);
    expect(second.stdout).toMatch(/^ok +reviewer +t-\w+ \w+ in its tmux pane \(agent\)\n$/);
    await until("the answer", async () => (await box.states("reviewer")).join() === "answered,answered");
    expect(await box.pane("reviewer")).toMatchObject({ tool: "tmux", alive: true });
    expect(await box.windows()).toEqual(["persona-reviewer"]);
    expect(box.logged("reviewer", "starts")).toHaveLength(1);
  });

  test("gets only its own tasks, under a user's configuration and with split windows", async () => {
    const box = new PaneBox();
    const settings = ["base-index 1", "pane-base-index 1", "remain-on-exit on", "allow-rename on"];
    const more = ["synchronize-panes on", "destroy-unattached on"];
    box.write(".tmux.conf", [...settings, ...more].map((setting) => `set -g ${setting}\n`).join(""));
    await box.ok(["persona", "rev", "--view", "Short."]);
    for (const name of ["reviewer", "rev"]) {
      await box.replyTo(name, `first for ${name}`);
      await box.tmux("split-window", "-b", "-t", box.paneId(name), "sh", "-c", `cat > ${box.home}/split-${name}`);
      await box.tmux("rename-window", "-t", box.paneId(name), name === "rev" ? "persona-reviewer" : "other");
    }
    for (const name of ["rev", "reviewer"]) {
      expect(await box.replyTo(name, `second for ${name}`)).toBe(`${name} read second for ${name}`);
      const inbox = expect.stringContaining(`${box.homeOf(name)}/inbox/`);
      expect(box.logged(name, "lines")).toEqual([inbox, inbox]);
      expect(box.read(`split-${name}`)).toBe("");
    }
  });

  test("that is opened from inside tmux leaves the user's own session as it was", async () => {
    const box = new PaneBox();
    await box.tmux(
      "new-session",
      "-d",
      "-s",
      "mine",
      "ljos ask reviewer one --runner agent --wait > ~/reply; sleep 600",
    );
    await until("the reply", () => box.exists("reply") && box.read("reply") === "reviewer read one\n");
    expect((await box.tmux("show-options", "-t", "=mine:")).stdout).toBe("");
    expect(await box.windows()).toEqual(["persona-reviewer"]);
  });

  test("takes a task while it is in copy mode", async () => {
    const box = new PaneBox();
    await box.replyTo("reviewer", "one");
    await box.tmux("copy-mode", "-t", box.paneId("reviewer"));
    expect(await box.replyTo("reviewer", "two")).toBe("reviewer read two");
  });

  test.each(["on", "off"])("resumes once its runner has ended, with remain-on-exit %s", async (remain) => {
    const box = new PaneBox();
    box.write(".tmux.conf", `set -g remain-on-exit ${remain}\n`);
    await box.replyTo("reviewer", "one");
    await box.killRunner("reviewer");
    expect(await box.ok(["ask", "reviewer", "two", "--wait"])).toBe("reviewer read two");
    expect(box.logged("reviewer", "starts").map(({ args }) => args)).toEqual([[], ["--continue"]]);
    expect(await box.windows()).toEqual(["persona-reviewer"]);
  });

  test("leaves alone the pane that has its id after the server restarts", async () => {
    const box = new PaneBox();
    await box.replyTo("reviewer", "one");
    const id = box.paneId("reviewer");
    await box.tmux("kill-server");
    const own = ["new-session", "-d", "-s", "mine", "-P", "-F", "#{pane_id}", "sh", "-c", `cat > ${box.home}/typed`];
    expect(await until("a new server", async () => (await box.tmux(...own)).stdout.trim())).toBe(id);
    expect(await box.pane("reviewer")).toMatchObject({ alive: false });
    expect(await box.replyTo("reviewer", "two")).toBe("reviewer read two");
    await box.ok(["panes", "close", "reviewer"]);
    expect((await box.tmux("list-panes", "-a", "-F", "#{pane_id}")).stdout).toBe(`${id}\n`);
    expect(box.read("typed")).toBe("");
  });

  test("is opened once by racing asks, and each task arrives whole", async () => {
    const box = new PaneBox();
    const asks = ["a", "b", "c"].flatMap((text) => ["reviewer", "skeptic"].map((name) => [name, text]));
    const replies = await Promise.all(asks.map(([name, text]) => box.replyTo(name, text)));
    expect(replies).toEqual(asks.map(([name, text]) => `${name} read ${text}`));
    expect(await box.windows()).toEqual(["persona-reviewer", "persona-skeptic"]);
    expect(box.logged("reviewer", "starts")).toHaveLength(1);
  });

  test("carries any text unchanged and runs none of it, in a home with an awkward path", async () => {
    const box = new PaneBox({ homeName: "my é #S #(touch ran) #[x] $(touch ran) 'q' {line};" });
    const awkward = `"q" 'q' $(touch ran) \`touch ran\`; #{pane_id} #(touch ran) {home} \x1b[201~\x03 \\\r\n!ls\n`;
    const text = awkward + "línea 日本語 🙂\n".repeat(2500);
    expect(Buffer.byteLength(text)).toBeGreaterThan(50_000);
    for (const last of ["one", "two"]) {
      const { json } = await box.ask("reviewer", "-", ["--wait"], { stdin: text + last, env: { LANG: "C" } });
      expect(json.reply).toBe(`reviewer read ${last}`);
      const file = `${box.homeOf("reviewer")}/inbox/${json.task}.md`;
      expect(box.read(file)).toContain(text + last);
      expect(box.logged("reviewer", "lines").at(-1)).toBe(`Read this task and do as it says: ${file}`);
    }
    expect(box.logged("reviewer", "starts")).toHaveLength(1);
    expect((await box.run(["find", box.root, "-name", "ran"])).stdout).toBe("");
  });

  test("has the caller's environment, and nobody's session", async () => {
    const box = new PaneBox();
    const sessions = { CLAUDE_CODE_SESSION_ID: "s", CODEX_SANDBOX_X: "s", GROK_SESSION_ID: "s", LJOS_SESSION_ID: "s" };
    const stale = { ...sessions, LJOS_HEADLESS: "1", XDG_DATA_HOME: "/stale", CODEX_HOME: "/stale", OF_SERVER: "kept" };
    await box.run(["tmux", "new-session", "-d", "-s", "mine", "sleep", "600"], { env: { ...stale, API_KEY: "old" } });
    const env = { ...sessions, API_KEY: "it's\nnew", XDG_DATA_HOME: undefined, CI: "true", TERM: "callers" };
    await box.replyTo("reviewer", "one", [], { env });
    const [start] = box.logged("reviewer", "starts");
    expect(start.env).toMatchObject({ LJOS_SEAT: "reviewer", API_KEY: "it's\nnew", OF_SERVER: "kept", PATH: box.bin });
    const unwanted = [...Object.keys(sessions), "LJOS_HEADLESS", "XDG_DATA_HOME", "CODEX_HOME", "CI"];
    expect(unwanted.filter((name) => name in start.env)).toEqual([]);
    expect(start.env.TERM).not.toBe("callers");
    expect((await box.run(["grep", "-rl", "--exclude=*.jsonl", "API_KEY", box.root])).stdout).toBe("");
  });

  test("is closed with its runner, by name or with all the others", async () => {
    const box = new PaneBox();
    const names = ["reviewer", "skeptic"];
    await Promise.all(names.map((name) => box.replyTo(name, "one")));
    expect(await box.ok(["panes", "close", "reviewer"])).toBe("Closed: reviewer.");
    expect(await box.windows()).toEqual(["persona-skeptic"]);
    expect(await box.ok(["panes"])).toMatch(/^reviewer +- +agent +closed +t-\w+ answered\nskeptic +tmux +agent +alive/);
    expect(await box.ok(["panes", "close", "--all"])).toBe("Closed: skeptic.");
    expect(names.filter((name) => isAlive(box.logged(name, "starts")[0].pid))).toEqual([]);
  });

  test("is attached to from another terminal", async () => {
    const box = new PaneBox();
    for (const name of ["reviewer", "skeptic"]) await box.replyTo(name, "one");
    await box.tmux("-L", "herdr", "new-session", "-d", "env", "-u", "TMUX", "ljos", "panes", "attach", "skeptic");
    const seen = async () => (await box.tmux("list-clients", "-F", "#{window_name}")).stdout;
    expect(await until("a client", seen)).toBe("persona-skeptic\n");
    const blind = await box.ljos(["panes", "attach", "reviewer"]);
    expect(blind).toMatchObject({ code: 1, stderr: expect.stringContaining("In a terminal, run: tmux") });
  });
});

describe.skipIf(noTmux)("a runner in tmux", () => {
  test.each([
    ["is absent", undefined, "gone was not found on the PATH"],
    ["prints boom and exits 3", "echo boom; exit 3", "broken exited 3 as it started: boom"],
  ])("that %s fails the ask with the cause, and keeps no pane", async (_, script, cause) => {
    const box = new PaneBox();
    box.write(".tmux.conf", "set -g remain-on-exit on\n");
    box.tables('[[harness]]\nname = "broken"\nstart = ["gone"]');
    if (script) box.program("gone", script);
    const { code, json } = await box.ask("reviewer", "one", ["--runner", "broken", "--wait"]);
    expect([code, json.state, json.detail]).toEqual([1, "pending", expect.stringContaining(cause)]);
    expect(await box.windows()).toEqual([]);
    expect(await box.pane("reviewer")).toMatchObject({ tool: null, alive: false });
    expect(await box.replyTo("reviewer", "one")).toBe("reviewer read one");
    expect(readdirSync(`${box.homeOf("reviewer")}/inbox`)).toEqual([`${json.task}.md`]);
  });

  test("that ignores its input is never said to have received a task, and gets one Enter", async () => {
    const box = new PaneBox();
    box.standIn("agent", "--deaf");
    const { code, json } = await box.ask("reviewer", "one", ["--timeout", "1.5"]);
    expect([code, json.state, json.reply]).toEqual([1, "handed", null]);
    expect(json.detail).toContain("timed out after 1.5 s with the task handed");
    expect(box.logged("reviewer", "keys").join("").split("\r")).toHaveLength(2);
  });

  test("that ignores Enter just after text gets one submission", async () => {
    const box = new PaneBox();
    box.standIn("agent", "--slow-enter");
    await box.replyTo("reviewer", "one");
    expect(box.logged("reviewer", "lines")).toHaveLength(1);
  });

  test("that ends while it is waited for says so", async () => {
    const box = new PaneBox();
    box.standIn("agent", "--silent");
    const asked = box.ask("reviewer", "one", ["--wait"]);
    await until("the task", () => box.logged("reviewer", "lines").length);
    await box.killRunner("reviewer");
    expect((await asked).json.detail).toMatch(/agent exited 137|its pane has closed/);
  });

  test("that takes a first prompt, as Cursor's does, gets no keys at all", async () => {
    const box = new PaneBox();
    box.standIn("cursor-agent");
    expect(await box.replyTo("reviewer", "one", ["--runner", "cursor"])).toBe("reviewer read one");
    expect(box.logged("reviewer", "keys")).toEqual([]);
  });
});
