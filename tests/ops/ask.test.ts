import { describe, expect, test } from "bun:test";
import { noTmux, PaneBox } from "../seating/panes/pane-box.ts";
import { addPersonas, asPersona, decide } from "../support/deciding.ts";
import { connect } from "../support/mcp-client.ts";
import { inSession, until } from "../support/sandbox.ts";

/** A task that the reviewer's runner has been handed, and does nothing about. */
async function handed(flags: string[] = [], box = new PaneBox()) {
  box.standIn("agent", "--silent");
  const { task } = (await box.ask("reviewer", "SECRET-QUESTION", flags)).json;
  return { box, task, file: `${box.homeOf("reviewer")}/inbox/${task}.md` };
}

describe.skipIf(noTmux)("a task", () => {
  test("names the asker's folder, and is received when its persona's prompt hook fires", async () => {
    const { box, file } = await handed();
    expect(box.read(file)).toContain(JSON.stringify(box.project));
    const hook = (env: object) =>
      box.ok(["hook"], {
        stdin: JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "s", prompt: `Read ${file}` }),
        ...env,
      });
    await hook({});
    await hook(asPersona("skeptic"));
    expect(await box.states("reviewer")).toEqual(["handed"]);
    expect(box.exists(box.homeOf("skeptic"))).toBe(false);
    expect(await hook(asPersona("reviewer"))).toBe("");
    expect(await box.states("reviewer")).toEqual(["received"]);
  });

  test("is received when its persona votes from its pane, and not from elsewhere", async () => {
    const { box } = await handed();
    await decide(box, { reviewer: "yes" });
    expect(await box.states("reviewer")).toEqual(["handed"]);
    await box.ok(["vote", await box.ok(["file", "Again?"]), "--for", "no", "--why", "No."], asPersona("reviewer"));
    expect(await box.states("reviewer")).toEqual(["received"]);
  });

  test("takes one reply, from no other persona, and the list shows neither text", async () => {
    const { box, task } = await handed();
    const reply = (text: string, who = "reviewer") => box.ljos(["reply", task.slice(0, 7), text], asPersona(who));
    expect((await box.ljos(["panes", "read", task])).stderr).toContain("is handed, and has no reply yet");
    expect((await reply("Forged.", "skeptic")).code).toBe(3);
    expect((await reply(" ")).code).toBe(2);
    expect((await reply("x".repeat(65 * 1024))).stderr).toContain("over the limit of 64 KiB");
    expect((await reply("SECRET-REPLY \x1b[2J")).code).toBe(0);
    expect(await reply("Other.")).toMatchObject({ code: 3, stderr: expect.stringContaining("already answered") });
    expect(await box.ok(["panes", "read", task])).toBe("SECRET-REPLY \\x1b[2J");
    expect((await box.ok(["panes"])) + (await box.ok(["panes", "--json"]))).not.toContain("SECRET");
  });

  test("about a decision holds its material and the persona's own ballot, and no other", async () => {
    const box = new PaneBox();
    const id = await decide(box, { reviewer: "yes", skeptic: "no" }, ["Ship it?", "--body", "THE-BODY"]);
    const text = box.read((await handed(["--on", id], box)).file);
    expect(text).toContain('You voted "yes", for this reason:\n\nreviewer on Ship it?');
    expect(text).toContain("THE-BODY");
    expect(text).not.toContain("skeptic");
  });

  test("about a decision makes whoever reads the reply, or watches the pane, no longer blind", async () => {
    const box = new PaneBox();
    const id = await decide(box, { reviewer: "yes" });
    await box.replyTo("reviewer", "Why?", ["--on", id], inSession("waited"));
    const { task } = (await box.ask("reviewer", "Why, though?", ["--on", id], inSession("asked"))).json;
    await until("the reply", async () => (await box.ljos(["panes", "read", task], inSession("read"))).code === 0);
    await box.ok(["panes", "attach", "reviewer", "--json"], inSession("watched"));
    const blind = {};
    for (const who of ["waited", "asked", "read", "watched"]) {
      blind[who] = (await box.ljos(["vote", id, "--for", "no", "--why", "No.", "--json"], inSession(who))).json.blind;
    }
    expect(blind).toEqual({ waited: false, asked: true, read: false, watched: false });
  });

  test("and its pane are out of another persona's reach", async () => {
    const { box, task } = await handed();
    const lines = ["ask reviewer hi", "panes attach reviewer", "panes close reviewer", "panes close --all"];
    for (const line of [...lines, `panes read ${task}`]) {
      expect([line, (await box.ljos(line.split(" "), asPersona("skeptic"))).code]).toEqual([line, 3]);
    }
    expect(await box.pane("reviewer")).toMatchObject({ alive: true, tasks: [{ id: task }] });
  });
});

describe.skipIf(noTmux)("bad input", () => {
  test("names its cause, and files no task", async () => {
    const box = new PaneBox();
    box.tables('[[harness]]\nname = "batch"\nheadless = ["batch"]');
    await addPersonas(box, "ada");
    await box.ok(["persona", "tests", "--check", "true"]);
    const cases = [
      [["ask", "nobody", "hi"], 'There is no persona "nobody"'],
      [["ask", "tests", "hi"], "tests is a check"],
      [["ask", "ada", " "], "The task is empty"],
      [["ask", "ada", "hi"], "ada has no harness to run in"],
      [["ask", "ada", "hi", "--runner", "batch"], "has no `start`"],
      [["ask", "ada", "hi", "--runner", "agent", "--on", "d-zz"], "There is no decision"],
      [["reply", "../../x", "hi"], "There is no task"],
      [["panes", "close"], "close NAME, close --all"],
      [["panes", "close", "ada", "--all"], "close NAME, close --all"],
      [["panes", "ada"], '"ada" is no action'],
    ] as const;
    for (const [args, cause] of cases) {
      expect(await box.ljos([...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
    }
    expect((await box.ljos(["panes", "--json"])).json).toEqual([]);
  });
});

test.skipIf(noTmux)("ljos_ask and ljos_reply carry a task and its answer over MCP", async () => {
  const box = new PaneBox();
  box.standIn("agent", "--silent");
  const [asker, persona] = await Promise.all([connect(box), connect(box, asPersona("reviewer"))]);
  const asked = asker.call("ljos_ask", { name: "reviewer", text: "Why?", runner: "agent", wait: true });
  const { id } = await until("the task", async () => (await box.pane("reviewer"))?.tasks[0]);
  expect((await persona.call("ljos_reply", { task: id, text: "Because." })).text).toBe(`Answered ${id}.`);
  expect((await asked).data).toMatchObject({ task: id, tool: "tmux", state: "answered", reply: "Because." });
  const late = await asker.call("ljos_ask", { name: "reviewer", text: "And?", timeout: 0.2 });
  expect(late).toMatchObject({ isError: true, text: expect.stringContaining("timed out") });
  expect(JSON.stringify(await asker.client.listTools()).length).toBeLessThan(6000);
});
