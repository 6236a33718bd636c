import { describe, expect, test } from "bun:test";
import { addPersonas } from "../../support/deciding.ts";
import { inSession } from "../../support/sandbox.ts";
import { noTmux, PaneBox } from "./pane-box.ts";

const panel = (box: PaneBox, ...flags: string[]) =>
  box.ljos(["panel", "Ship it?", "--in", "panes", "--runner", "agent", "--json", ...flags], inSession("convener"));

describe.skipIf(noTmux)("a panel in panes", () => {
  test("gives a ballot from each persona's own run, beside a check's, and leaves the panes for the next", async () => {
    const box = new PaneBox();
    await addPersonas(box, "a", "b", "c");
    await box.ok(["persona", "tests", "--check", "true"]);
    for (const _ of ["first", "second"]) {
      const { code, json, stderr } = await panel(box, "--with", "a,b,c,tests");
      expect([code, json.counts]).toEqual([0, { yes: 4, no: 0 }]);
      for (const name of ["a", "b", "c"]) {
        const [start, ...later] = box.logged(name, "starts");
        const ballot = { session: `run:${start.env.LJOS_RUN_ID}`, evidence: "run", why: `${name} sees no harm` };
        expect([json.ballots.find(({ voter }) => voter === name), later]).toMatchObject([ballot, []]);
      }
      expect(stderr).toContain("a: cast after");
      expect(stderr).not.toMatch(/no harm|yes/);
    }
    expect(await box.states("a")).toEqual(["answered", "answered"]);
  });

  test("says why each persona without a ballot is missing", async () => {
    const box = new PaneBox();
    box.tables(["broken", "wary"].map((name) => `[[harness]]\nname = "${name}"\nstart = ["${name}"]\n`).join(""));
    box.program("broken", "echo boom; exit 3");
    box.standIn("wary", "--trust");
    for (const name of ["broken", "wary"]) await box.ok(["persona", name, "--view", "Looks.", "--runner", name]);
    const { code, json, stderr } = await panel(box, "--with", "broken,wary", "--timeout", "1");
    expect([code, json.state]).toEqual([4, "no-quorum"]);
    expect(json.missing).toEqual([
      { voter: "broken", reason: expect.stringContaining("exited 3 as it started: boom") },
      { voter: "wary", reason: "timed out after 1 s: a dialog is open in its pane" },
    ]);
    expect(stderr).toContain("ljos panes attach wary");
  });
});
