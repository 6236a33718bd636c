import { expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { parseTOML } from "confbox";
import { parse } from "yaml";
import { homeWith, snapshot } from "./homes.ts";

const FOLDERS = {
  claude: ".claude/agents",
  grok: ".grok/agents",
  cursor: ".cursor/agents",
  codex: ".codex/agents",
  gemini: ".gemini/agents",
  opencode: ".config/opencode/agents",
};

/** The front matter ends at the first three dashes, as the most careless reader would have it. */
function definition(box, harness, persona) {
  const path = `${FOLDERS[harness]}/ljos-${persona}`;
  if (harness === "codex") {
    const { developer_instructions, ...fields } = parseTOML(box.read(`${path}.toml`));
    return { ...fields, body: developer_instructions };
  }
  const [, header, ...body] = box.read(`${path}.md`).split("---");
  return { ...parse(header), body: body.join("---") };
}

test.each(Object.keys(FOLDERS))(
  "%s gets a definition for each persona but a check, whatever its view",
  async (harness) => {
    const box = homeWith([]);
    const view = `--- a: "b" #c\n---\nmodel: x\n""" ''' \\ 🙂`;
    await box.ok(["persona", "odd", `--view=${view}\u0085\u2028\x1b`]);
    await box.ok(["persona", "tests", "--check", "true"]);

    const output = await box.ok(["agents", "--harness", harness]);

    expect(output).toMatch(new RegExp(`^ok +${harness} +4 agents in ${box.path(FOLDERS[harness])}$`));
    expect(readdirSync(box.path(FOLDERS[harness]))).toHaveLength(4);
    const { name, description, model, body } = definition(box, harness, "odd");
    expect([name, model]).toEqual(["ljos-odd", undefined]);
    expect(description).toContain('a: "b" #c');
    for (const text of [view, "ljos brief odd", "one ballot, before reading", "Edit nothing"])
      expect(body).toContain(text);
  },
);

test("no definition offers an edit tool, and a model goes only to the persona's own harness", async () => {
  const box = homeWith([]);
  await box.ok(["persona", "skeptic", "--runner", "codex", "--model", "big"]);
  for (const harness of Object.keys(FOLDERS)) await box.ok(["agents", "--harness", harness]);
  const of = (harness: string) => definition(box, harness, "skeptic");

  for (const harness of ["grok", "claude", "cursor"]) expect(of(harness).capabilityMode).toBe("execute");
  expect(of("claude").tools).toBe("Read, Grep, Glob, Bash, mcp__ljos__ljos_brief, mcp__ljos__ljos_vote");
  expect(of("gemini").tools).toEqual(["read_file", "list_directory", "glob", "grep_search"]);
  expect(of("gemini").mcp_servers.ljos.args).toEqual(["mcp", "--seat", "skeptic"]);
  expect(of("opencode").permission.edit).toBe("deny");
  expect(Object.keys(FOLDERS).filter((harness) => of(harness).model === "big")).toEqual(["codex"]);
});

test("writing or retiring a persona refreshes every folder that exists, and the skill", async () => {
  const box = homeWith(["grok"], { ".codex/agents/mine.toml": "" });
  await box.ok(["onboard", "--harness", "grok"]);

  await box.ok(["persona", "dba", "--view", "You guard the database."]);
  await box.ok(["persona", "skeptic", "--retire"]);
  await box.ok(["persona", "reviewer", "--check", "true"]);

  expect(readdirSync(box.path(".grok/agents")).sort()).toEqual(["ljos-dba.md", "ljos-maintainer.md"]);
  expect(definition(box, "codex", "dba").body).toContain("You guard the database.");
  expect(box.read(".grok/skills/ljos/SKILL.md")).toContain("`ljos-dba`, `ljos-maintainer`.");
  expect([".claude", ".codex/skills"].filter((path) => box.exists(path))).toEqual([]);
});

test("personas that are saved at once all get their definitions", async () => {
  const box = homeWith([]);
  await box.ok(["agents", "--harness", "claude"]);
  await Promise.all([..."abcdefgh"].map((name) => box.ok(["persona", name, "--view", "A view."])));
  expect(readdirSync(box.path(FOLDERS.claude))).toHaveLength(11);
});

test("after offboard, a new persona does not bring the definitions back", async () => {
  const box = homeWith(["claude"], { ".claude/agents/mine.md": "Mine" });
  const before = snapshot(box);
  await box.ok(["onboard"]);
  await box.ok(["offboard"]);

  await box.ok(["persona", "dba", "--view", "A view."]);

  expect(snapshot(box)).toEqual(before);
});

test("files that ljos did not write are never touched", async () => {
  const box = homeWith([]);
  await box.ok(["agents", "--harness", "claude"]);
  const own = box.read(".claude/agents/ljos-skeptic.md");
  const files = {
    ".claude/agents/ljos-copy.md": own,
    ".claude/agents/ljos-skeptic.md": own.replace(/^#.*\n/m, ""),
    ".claude/agents/ljos-other.md": "Mine",
    ".claude/skills/ljos/SKILL.md": "Mine",
  };
  for (const [path, text] of Object.entries(files)) box.write(path, text);

  expect(await box.ok(["onboard", "--harness", "claude"])).toMatch(/^warn .*ljos-skeptic.md is not ljos's/m);
  await box.ok(["persona", "skeptic", "--retire"]);
  await box.ok(["offboard"]);

  expect(snapshot(box)).toMatchObject(files);
});

test("a table that shares a built-in harness's folder writes the same files", async () => {
  const box = homeWith([], { ".config/ljos/harnesses.toml": '[[harness]]\nname = "w"\nagents = "~/.codex/agents/"\n' });
  await box.ok(["agents", "--harness", "codex"]);
  const before = snapshot(box);
  await box.ok(["agents", "--harness", "w"]);
  expect(snapshot(box)).toEqual(before);
});

test("--dry-run writes nothing, and a harness with no folder is bad input", async () => {
  const box = homeWith([], { ".config/ljos/harnesses.toml": '[[harness]]\nname = "api"\nheadless = ["api"]\n' });

  expect(await box.ok(["agents", "--harness", "grok", "--dry-run"])).toContain("+capabilityMode: execute");

  expect(box.exists(".grok")).toBe(false);
  expect(await box.ljos(["agents", "--harness", "api"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("agents ="),
  });
  expect(await box.ljos(["agents", "--harness", "x"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("claude, grok"),
  });
});
