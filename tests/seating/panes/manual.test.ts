// The tables of docs/panes.md, exactly as they stand there.
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, until } from "../../support/sandbox.ts";
import { tool } from "../../support/tools.ts";
import { isAlive, noTmux, PaneBox } from "./pane-box.ts";

const manual = readFileSync(join(ROOT, "docs/panes.md"), "utf8");
const tables = [...manual.matchAll(/```toml\n(.*?)```/gs)].map(([, table]) => table).join("\n");

const PROGRAMS = { screen: ["screen"], zellij: ["zellij", "script", "mkfifo"] };

for (const [name, programs] of Object.entries(PROGRAMS)) {
  const absent = noTmux || (name === "zellij" && process.platform !== "linux") || !programs.every((one) => tool(one));
  test.skipIf(absent)(`the real ${name} hands over, reopens, spares a dialog and closes`, async () => {
    const box = new PaneBox({ homeName: "my $HOME ^C home" });
    for (const program of programs) box.link(program, tool(program));
    Object.assign(box.env, { LJOS_PANE_TOOL: name, SCREENDIR: join(box.root, "screens"), TERM: "xterm-256color" });
    box.tables(tables);
    await box.ok(["persona", "rev", "--view", "Short."]);
    for (const text of ["one", "two"]) {
      for (const who of ["reviewer", "rev"]) expect(await box.replyTo(who, text)).toBe(`${who} read ${text}`);
    }
    await box.killRunner("rev");
    expect(await box.replyTo("rev", "three")).toBe("rev read three");
    expect(["reviewer", "rev"].map((who) => box.logged(who, "starts").length)).toEqual([1, 2]);

    box.standIn("agent", "--trust");
    expect((await box.ask("skeptic", "one")).json).toMatchObject({ tool: name, state: "pending" });
    expect(box.logged("skeptic", "keys")).toEqual([]);

    await box.ok(["panes", "close", "--all"]);
    expect(isAlive(box.logged("reviewer", "starts")[0].pid)).toBe(false);
    await until(
      "no session",
      async () => !(await box.run([name, name === "screen" ? "-ls" : "ls"])).stdout.includes("persona-"),
    );
  });
}

test.skipIf(noTmux)("doctor reads every table, and says which tool opens panes", async () => {
  const box = new PaneBox();
  const row = async (env = {}) =>
    /^(\w+) +panes +(.*)$/m.exec((await box.ljos(["doctor", "--all"], { env })).stdout).slice(1);
  box.fakeHerdr();
  expect(await row()).toEqual(["ok", "herdr opens persona panes; tmux also here"]);
  expect(await row({ LJOS_PANE_TOOL: "kitty" })).toEqual(["no", expect.stringContaining("The tools are: herdr, tmux")]);
  box.tables(tables);
  expect(await row({ LJOS_PANE_TOOL: "kitty" })).toEqual(["warn", expect.stringContaining("kitten: not found")]);
});
