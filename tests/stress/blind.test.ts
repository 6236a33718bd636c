// Promise 3. One ballot is planted, and a persona that has not cast tries every command and tool, in two worlds that
// differ only in that ballot. Whatever it is told, and whatever is written for it, must be the same in both.
import { expect, test } from "bun:test";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { COMMANDS } from "../../src/cli/commands.ts";
import { TOOLS } from "../../src/mcp/tools.ts";
import { noTmux, PaneBox } from "../seating/panes/pane-box.ts";
import { asPersona, decide } from "../support/deciding.ts";
import { connect } from "../support/mcp-client.ts";
import { answer, repository } from "../support/runners.ts";
import { inSession } from "../support/sandbox.ts";

/** `refused` exits 3 for such a persona. `open` works for it, and must show no ballot. */
type Side = "refused" | "open";

const LINES: Record<string, [Side, ...string[]][]> = {
  panel: [
    ["refused", "ID"],
    ["refused", "--again", "ID"],
    ["refused", "ID", "--dry-run"],
  ],
  file: [["refused", "Another?"]],
  brief: [
    ["open", "skeptic", "ID"],
    ["refused", "reviewer", "ID"],
  ],
  vote: [
    ["refused", "ID", "--withdraw"],
    ["refused", "ID", "--as", "reviewer", "--for", "red", "--why", "x"],
  ],
  consensus: [
    ["refused", "ID"],
    ["refused", "ID", "--wait"],
    ["refused", "ID", "--require", "red"],
  ],
  report: [
    ["refused", "ID"],
    ["refused", "ID", "--format", "html"],
  ],
  learn: [
    ["refused", "ID", "--outcome", "red"],
    ["refused", "ID", "--void"],
  ],
  decisions: [["open"], ["open", "--all", "--open"]],
  ask: [["refused", "reviewer", "Why?", "--on", "ID"]],
  reply: [["refused", "TASK", "x"]],
  panes: [["open"], ["refused", "attach", "reviewer"], ["refused", "read", "TASK"], ["refused", "close", "--all"]],
  persona: [
    ["open", "reviewer"],
    ["refused", "reviewer", "--view", "x"],
  ],
  personas: [["open"]],
  remember: [
    ["open", "--list"],
    ["refused", "--list", "--as", "reviewer"],
  ],
  backtest: [["open"]],
  sync: [["refused"], ["refused", "--dry-run"]],
  export: [["open"]],
  import: [["refused", "-"]],
  onboard: [["refused", "--harness", "claude"]],
  offboard: [["refused"]],
  agents: [["refused", "--harness", "claude", "--dry-run"]],
  doctor: [["open", "--all"]],
  seat: [["open"]],
  completions: [
    ["open", "bash", "--word=vote", "--word=ID", "--word=--for", "--word="],
    ["open", "zsh", "--word=consensus", "--word="],
  ],
  hook: [["open"]],
  mcp: [["open"]],
};

const CALLS: Record<string, [Side, object][]> = {
  ljos_panel: [["refused", { decision: "ID" }]],
  ljos_file: [["refused", { title: "Another?" }]],
  ljos_personas: [["open", {}]],
  ljos_brief: [
    ["open", { name: "skeptic", decision: "ID" }],
    ["refused", { name: "reviewer", decision: "ID" }],
  ],
  ljos_vote: [["refused", { decision: "ID", choice: "red", why: "x", as: "reviewer" }]],
  ljos_consensus: [
    ["refused", { decision: "ID" }],
    ["refused", { decision: "ID", wait: true }],
  ],
  ljos_learn: [["refused", { decision: "ID", outcome: "red" }]],
  ljos_remember: [
    ["open", { list: true }],
    ["refused", { list: true, as: "reviewer" }],
  ],
  ljos_ask: [["refused", { name: "reviewer", text: "Why?", on: "ID" }]],
  ljos_reply: [["refused", { task: "TASK", text: "x" }]],
};

test("every command and every tool is on one side or the other", () => {
  expect(Object.keys(LINES).sort()).toEqual(Object.keys(COMMANDS).sort());
  expect(Object.keys(CALLS).sort()).toEqual(Object.keys(TOOLS).sort());
});

/** Plants a ballot, and gives everything that the skeptic can then come by. */
async function seenBySkeptic(box: PaneBox, id: string, choice: string) {
  await box.ok(["vote", id, "--as", "reviewer", "--for", choice, "--why", `MARKER ${choice}`], inSession("reviewer"));
  await box.ok(["remember", `MARKER ${choice}`, "--as", "reviewer"]);
  const { task } = (await box.ask("reviewer", "Why?", ["--on", id, "--wait"])).json;
  expect(filesIn(box.homeOf("reviewer")).join()).toContain("MARKER");

  const seen: Record<string, string> = {};
  const fill = (text: string) => text.replace(/\bID\b/, id).replace(/\bTASK\b/, task);
  for (const [name, lines] of Object.entries(LINES)) {
    for (const [side, ...args] of lines) {
      for (const json of (await COMMANDS[name]()).plumbing ? [[]] : [[], ["--json"]]) {
        const line = [name, ...args, ...json];
        const { code, stdout, stderr } = await box.ljos(line.map(fill), asPersona("skeptic"));
        // `doctor` exits 1 for what it finds.
        expect([line, stderr, code]).toEqual([line, stderr, side === "refused" ? 3 : name === "doctor" ? code : 0]);
        seen[line.join(" ")] = stdout + stderr;
      }
    }
  }
  const { call } = await connect(box, asPersona("skeptic"));
  for (const [name, calls] of Object.entries(CALLS)) {
    for (const [side, input] of calls) {
      const result = await call(name, JSON.parse(fill(JSON.stringify(input))));
      expect([name, result.text, result.isError]).toEqual([name, result.text, side === "refused"]);
      seen[`${name} ${JSON.stringify(input)}`] = JSON.stringify(result);
    }
  }

  // What ljos writes for the skeptic: a pane's task, a headless run's brief and files, and the log of a failed run.
  await box.ask("skeptic", "What do you think?", ["--on", id, "--wait"]);
  seen.inbox = filesIn(join(box.homeOf("skeptic"), "inbox"))
    .sort()
    .join();
  const { stderr } = await box.ljos(["panel", id, "--with", "skeptic", "--runner", "spy"]);
  seen.run = box.read("spied") + stderr;
  seen.logs = filesIn(box.path(".local/state/ljos/logs")).join();
  seen.runtime = filesIn(box.env.XDG_RUNTIME_DIR).join();
  await box.ok(["panes", "close", "--all"]);
  // Task ids and times differ from run to run.
  return JSON.parse(JSON.stringify(seen).replace(/\bt-\w+|\d{13}|\d{4}-\d\d-\d\dT[\d:.]+Z|\d+ ms/g, "*"));
}

function filesIn(dir: string) {
  const entries = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return entries.map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));
}

test.skipIf(noTmux)("a persona that has not cast cannot tell how another voted", async () => {
  const box = new PaneBox();
  await repository(box);
  box.tables('[[harness]]\nname = "spy"\nheadless = ["spy", "{prompt_file}"]');
  box.program("spy", `cat "$(dirname "$1")"/* | tee "$HOME/spied"; ${answer("neither")}`);
  await box.ok(["learn", await decide(box, { reviewer: "yes", skeptic: "no" }), "--outcome", "yes"]);
  const id = await box.ok(["file", "Which?", "--options", "red,blue", "--with", "reviewer,skeptic"]);
  cpSync(box.path(".local"), box.path("before"), { recursive: true });

  const red = await seenBySkeptic(box, id, "red");
  rmSync(box.path(".local"), { recursive: true });
  cpSync(box.path("before"), box.path(".local"), { recursive: true });
  const blue = await seenBySkeptic(box, id, "blue");

  expect(Object.keys(red).filter((key) => red[key].includes("MARKER"))).toEqual([]);
  expect(red).toEqual(blue);
  await box.ok(["vote", id, "--for", "red", "--why", "x"], asPersona("skeptic"));
  expect((await box.ljos(["consensus", id], asPersona("skeptic"))).stdout).toContain("MARKER");
});
