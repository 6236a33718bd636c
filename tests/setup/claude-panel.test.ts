// The main job, in the real Claude Code: nothing is set up but `ljos onboard`, and permissions are the default ones.
import { expect, test } from "bun:test";
import { RealHarness } from "../support/harnesses/harness.ts";
import { Sandbox } from "../support/sandbox.ts";
import { tool } from "../support/tools.ts";

test.skipIf(!tool("claude"))("three subagents and their parent each cast one ballot of their own", async () => {
  const box = new Sandbox();
  const claude = new RealHarness(box, "claude");
  await box.ok(["onboard"]);
  const id = await box.ok(["file", "Ship it?", "--options", "ship,hold", "--with", "reviewer,skeptic,maintainer"]);
  const same = { shell: `ljos vote ${id} --for ship --why 'It holds.'` };
  const brief = (name: string) => ({ shell: `ljos brief ${name} ${id}` });

  const { code, stderr, main, subagents } = await claude.run({
    subagents: [
      { type: "ljos-reviewer", steps: [brief("reviewer"), same, same] },
      { type: "ljos-maintainer", steps: [brief("maintainer"), same, same] },
      {
        type: "ljos-skeptic",
        steps: [brief("skeptic"), { shell: `ljos vote ${id} --for hold --why 'A race.'` }, same],
      },
    ],
    steps: [{ spawn: true }, same, same],
  });

  expect(code, stderr).toBe(0);
  for (const { calls } of [main, ...subagents]) expect(calls.at(-1).result).toContain("already cast");
  const { ballots, choice } = (await box.ljos(["consensus", id, "--json"])).json;
  const by = Object.fromEntries(ballots.map((ballot) => [ballot.voter, ballot]));
  const cast = (choice: string) => ({ choice, blind: true, evidence: "call", harness: "claude" });
  expect(by).toMatchObject({
    reviewer: cast("ship"),
    maintainer: cast("ship"),
    skeptic: cast("hold"),
    claude: cast("ship"),
  });
  expect(new Set(ballots.map(({ session }) => session)).size).toBe(4);
  expect(by.claude.session).not.toContain(":");
  for (const name of ["reviewer", "maintainer", "skeptic"])
    expect(by[name].session).toStartWith(`${by.claude.session}:`);
  expect(choice).toBe("ship");
});

test.skipIf(!tool("claude"))("the hook starts for no unrelated command, and a panel still needs consent", async () => {
  const box = new Sandbox();
  const claude = new RealHarness(box, "claude");
  await box.ok(["onboard"]);
  const logger = box.program("logger", `cat >> ${box.path("fired")}`);
  box.write(
    ".claude/settings.json",
    box.read(".claude/settings.json").replace(/"[^"]+ hook --harness claude"/g, `"${logger}"`),
  );

  const { main } = await claude.run({ steps: [{ shell: "echo unrelated" }, { shell: "ljos panel 'Is it fine?'" }] });

  expect(main.calls[0].result).toContain("unrelated");
  expect(main.calls[1].result).toMatch(/approval|permission/i);
  expect(box.read("fired")).toContain("ljos panel");
  expect(box.read("fired")).not.toContain("echo unrelated");
});
