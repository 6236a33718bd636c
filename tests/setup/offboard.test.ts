import { expect, test } from "bun:test";
import { lstatSync, rmSync, symlinkSync } from "node:fs";
import { editJson } from "../support/harnesses/driver.ts";
import { homeWith, PROGRAMS, snapshot, USER_FILES } from "./homes.ts";

const SETTINGS = ".claude/settings.json";

test.each([
  ["were not there", undefined],
  ["were empty", ""],
  ["were blank", " \n"],
])("files that %s are left so", async (_, text) => {
  const paths = text === undefined ? [] : Object.keys(USER_FILES);
  const box = homeWith(PROGRAMS, Object.fromEntries(paths.map((path) => [path, text])));
  const before = snapshot(box);
  await box.ok(["onboard"]);
  expect(JSON.parse(box.read(".cursor/hooks.json")).version).toBe(1);

  await box.ok(["offboard"]);

  expect(snapshot(box)).toEqual(before);
  expect(await box.ok(["offboard"])).toContain("nothing to take out");
});

test("what others have added since stays, even inside ljos's own entries", async () => {
  const box = homeWith(["claude", "cursor-agent", "codex"]);
  await box.ok(["onboard"]);
  const mine = { type: "command", command: "ljos hook --harness claude | tee log" };
  editJson(box, SETTINGS, ({ hooks, permissions }) => {
    hooks.PreToolUse[0].hooks.unshift(mine);
    permissions.allow.splice(2, 0, "Read");
  });
  editJson(box, ".cursor/hooks.json", ({ hooks }) => hooks.preToolUse.push({ command: "other" }));
  const tuned = box.read(".codex/config.toml").replace("= 900", "= 60");
  box.write(
    ".codex/config.toml",
    `${tuned}\n# Mine\n[ui]\nwide = true\n\n[mcp_servers.ljos.tools.ljos_panel]\napproval_mode = "approve"\n`,
  );
  box.write(".claude/agents/mine.md", "Mine");
  expect(await box.ok(["onboard"])).not.toContain("set up");

  await box.ok(["offboard"]);

  expect(JSON.parse(box.read(SETTINGS))).toEqual({
    hooks: { PreToolUse: [{ matcher: "Bash", hooks: [mine] }] },
    permissions: { allow: ["Read"] },
  });
  expect(JSON.parse(box.read(".cursor/hooks.json"))).toEqual({
    version: 1,
    hooks: { preToolUse: [{ command: "other" }] },
  });
  expect(box.read(".codex/config.toml")).toBe("# Mine\n[ui]\nwide = true\n");
  expect(box.read(".claude/agents/mine.md")).toBe("Mine");
});

test("a server and a rule that the user had already stay, and it says so", async () => {
  const box = homeWith(["claude"], {
    ".claude.json": '{"mcpServers": {"ljos": {"command": "ljos", "args": ["mcp"]}}}',
    [SETTINGS]: '{"permissions": {"allow": ["mcp__ljos__ljos_vote"]}}',
  });
  const before = snapshot(box);
  await box.ok(["onboard"]);

  expect(await box.ok(["offboard"])).toMatch(/no record of adding: 1 allow rule in .* and the MCP server/);

  expect(snapshot(box)).toEqual(before);
});

test("with its record lost, it still takes out its hooks and its own files", async () => {
  const box = homeWith(["claude"]);
  await box.ok(["onboard"]);
  rmSync(box.path(".local/state"), { recursive: true });

  expect(await box.ok(["offboard"])).toContain("6 allow rules");

  expect(box.read(SETTINGS)).not.toContain("hook --harness");
  expect(box.exists(".claude/agents/ljos-skeptic.md")).toBe(false);
});

test("--harness takes out one, and --dry-run none", async () => {
  const box = homeWith(["claude", "grok"]);
  await box.ok(["onboard"]);
  const before = snapshot(box);

  expect(await box.ok(["offboard", "--dry-run"])).toContain("-[mcp_servers.ljos]");
  expect(snapshot(box)).toEqual(before);
  await box.ok(["offboard", "--harness", "grok"]);

  expect(snapshot(box)).toEqual(
    Object.fromEntries(Object.entries(before).filter(([path]) => !path.startsWith(".grok"))),
  );
});

test("a file that has broken since is named and left, and comes clean once it is mended", async () => {
  const box = homeWith(["claude"], { [SETTINGS]: "{}", ".gemini/settings.json": "broken, and never set up" });
  const before = snapshot(box);
  await box.ok(["onboard", "--harness", "claude"]);
  const whole = box.read(SETTINGS);
  box.write(SETTINGS, `${whole}}`);

  const { code, stdout } = await box.ljos(["offboard"]);

  expect([code, stdout]).toEqual([1, expect.stringMatching(/^no +claude .*settings.json does not parse.*\n$/)]);
  box.write(SETTINGS, whole);
  await box.ok(["offboard"]);
  expect(snapshot(box)).toEqual(before);
});

test("a link to a file that was not there yet stays a link", async () => {
  const box = homeWith(["claude"], { ".claude/keep": "" });
  symlinkSync("../settings.json", box.path(SETTINGS));
  await box.ok(["onboard"]);
  await box.ok(["offboard"]);
  expect([lstatSync(box.path(SETTINGS)).isSymbolicLink(), box.read(SETTINGS)]).toEqual([true, "{}\n"]);
});

test("a built-in harness comes clean after a table has replaced it", async () => {
  const box = homeWith(["claude"]);
  await box.ok(["onboard"]);
  box.write(".config/ljos/harnesses.toml", '[[harness]]\nname = "claude"\nheadless = ["wrapper"]\n');
  await box.ok(["offboard"]);
  expect(Object.keys(snapshot(box))).toEqual(["project"]);
});

test("opencode's server is found after a config in the other spelling has appeared", async () => {
  const box = homeWith(["opencode"], { ".config/opencode/opencode.jsonc": "{ /* mine */ }" });
  await box.ok(["onboard"]);
  box.write(".config/opencode/opencode.json", "{}");
  await box.ok(["offboard"]);
  expect(box.read(".config/opencode/opencode.jsonc")).toBe("{ /* mine */ }");
});
