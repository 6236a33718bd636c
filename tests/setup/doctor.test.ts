import { expect, test } from "bun:test";
import { rmSync, symlinkSync } from "node:fs";
import { addTable, editJson } from "../support/harnesses/driver.ts";
import { HARNESS_NAMES, RealHarness } from "../support/harnesses/harness.ts";
import { Sandbox } from "../support/sandbox.ts";
import { PINNED, tool } from "../support/tools.ts";
import { copyOfBinary, homeWith, PROGRAMS, snapshot } from "./homes.ts";

async function examine(box: Sandbox) {
  const { code, json } = await box.ljos(["doctor", "--json"]);
  const lines: string[] = json.rows.map(({ status, name, detail }) => `${status} ${name}: ${detail}`);
  return {
    code,
    lines,
    problems: lines.filter((line) => !line.startsWith("ok") && !/^warn (pane|codex review)/.test(line)),
  };
}

test("a sound set-up has a round trip for each harness, is left as it was, and needs no attention", async () => {
  const box = homeWith(PROGRAMS);
  await box.ok(["onboard"]);
  const before = snapshot(box);

  const { code, lines, problems } = await examine(box);

  expect([code, problems]).toEqual([0, []]);
  expect(lines.filter((line) => /^ok \w+ hooks: .*round trip/.test(line))).toHaveLength(6);
  expect(lines).toContain(`ok claude version: 9.9.9; ljos was tested with ${PINNED.claude.version}`);
  expect(snapshot(box)).toEqual(before);
  expect(await box.ok(["doctor"])).not.toContain("store");
  expect(await box.ok(["doctor", "--all"])).toMatch(/^ok +store /m);
});

test("it starts no harness that is not set up, and names the command that would set one up", async () => {
  const box = homeWith(PROGRAMS);
  expect(await examine(box)).toMatchObject({ code: 0, problems: [expect.stringContaining("`ljos onboard`")] });
  expect(box.exists(`${box.root}/ran`)).toBe(false);
});

const setting = (path: string, values: object) => (box) => editJson(box, path, (all) => Object.assign(all, values));
const claude = (values: object) => setting(".claude/settings.json", values);

test.each([
  [
    "a damaged store",
    (box) => box.write(".local/share/ljos/ljos.db", "x".repeat(4096)),
    /^no store: .*damaged.*backup/,
  ],
  ["a broken table", (box) => box.write(".config/ljos/harnesses.toml", "[["), /^no config: .*harnesses.toml/],
  ["a broken persona", (box) => box.write(".config/ljos/personas/x.md", ""), /^no config: .*x.md/],
  [
    "an unknown runner",
    (box) => box.write(".config/ljos/personas/x.md", "---\nrunner: y\n---\nA view"),
    /^no config: x's runner/,
  ],
  [
    "a runtime folder that is a link",
    (box) => symlinkSync(box.home, `${box.root}/run/ljos`),
    /^no claude hooks: .*record/,
  ],
  ["a harness that has gone", (box) => rmSync(`${box.bin}/claude`), /^no claude version: .*ljos offboard/],
  ["missing hooks", claude({ hooks: {} }), /^no claude hooks: .*ljos onboard --harness claude/],
  ["missing rules", claude({ permissions: {} }), /^no claude rules: .*ljos onboard/],
  ["a missing server", (box) => box.write(".claude.json", "{}"), /^no claude server: .*ljos onboard/],
  ["broken settings", (box) => box.write(".claude/settings.json", "{"), /^no claude: .*settings.json does not parse/],
  ["hooks that are off", claude({ disableAllHooks: true }), /^no claude hooks: disableAllHooks/],
  [
    "a stale definition",
    (box) => box.write(".config/ljos/personas/skeptic.md", "New"),
    /^no claude agents: .*ljos-skeptic.md.*ljos agents/,
  ],
  ["Claude Code's sandbox", claude({ sandbox: { enabled: true } }), /^warn claude sandbox: .*excludedCommands/],
  [
    "Grok Build's sandbox",
    (box) => addTable(box, ".grok/config.toml", "sandbox", 'profile = "workspace"'),
    /^no grok sandbox/,
  ],
  [
    "Gemini CLI's sandbox",
    setting(".gemini/settings.json", { security: { toolSandboxing: true } }),
    /^warn gemini sandbox/,
  ],
  [
    "a mark that Codex cannot read",
    (box) => box.write(".codex/hooks.json", `\ufeff${box.read(".codex/hooks.json")}`),
    /^no codex settings: .*byte order mark/,
  ],
  [
    "variables that Codex drops",
    (box) => box.write(".codex/config.toml", box.read(".codex/config.toml").replace('"TMPDIR", ', "")),
    /^warn codex server: .*TMPDIR/,
  ],
])("it notices %s", async (_, harm, row) => {
  const box = homeWith(["claude", "grok", "codex", "gemini"]);
  await box.ok(["onboard"]);
  harm(box);

  const { code, problems } = await examine(box);

  expect(problems).toContainEqual(expect.stringMatching(row));
  expect(code).toBe(row.source.startsWith("^no") ? 1 : 0);
});

test("it notices a moved binary, and its fix works", async () => {
  const box = homeWith(PROGRAMS);
  const old = copyOfBinary(box, "old/ljos");
  await box.run([old, "onboard"]);
  rmSync(old);

  const { code, problems } = await examine(box);

  expect(code).toBe(1);
  expect(problems.filter((line) => /^no \w+ (hooks|server): .*ljos onboard/.test(line))).toHaveLength(12);
  expect(problems[0]).toContain(old);
  await box.ok(["onboard"]);
  expect((await examine(box)).problems).toEqual([]);
});

test.each(HARNESS_NAMES.filter(tool))(
  "the real %s is the tested version, and sound after its trust step",
  async (name) => {
    const box = new Sandbox();
    const harness = new RealHarness(box, name);
    await box.ok(["onboard"]);
    await harness.trust();

    const { lines } = await examine(box);

    expect(lines).toContain(`ok ${name} version: ${PINNED[name].version}`);
    expect(lines.filter((line) => /^(no|warn) (?!pane)/.test(line))).toEqual([]);
  },
);

test.skipIf(!tool("codex"))("Codex's approval of its hooks ends when the binary moves", async () => {
  const box = new Sandbox();
  const codex = new RealHarness(box, "codex");
  await box.run([copyOfBinary(box), "onboard"]);
  await codex.trust();
  await box.ok(["onboard"]);
  expect((await examine(box)).lines).toContainEqual(expect.stringMatching(/^warn codex review/));
});

test.skipIf(!tool("codex"))("run by an agent inside Codex's sandbox, it names the sandbox", async () => {
  const box = new Sandbox();
  const codex = new RealHarness(box, "codex");
  await box.ok(["onboard"]);
  await box.ok(["file", "Is it fine?"]);
  await codex.trust();
  const { main } = await codex.run({ steps: [{ shell: "ljos doctor" }] });
  expect(main.calls[0].result).toMatch(/^no +store .*sandbox/m);
});

test.skipIf(!tool("claude"))("run by an agent inside Claude Code, its round trip still works", async () => {
  const box = new Sandbox();
  const claude = new RealHarness(box, "claude");
  await box.ok(["onboard"]);
  const { main } = await claude.run({ steps: [{ shell: "ljos doctor --all" }] }, { args: ["--allowedTools=Bash"] });
  expect(main.calls[0].result).toMatch(/^ok +claude hooks .*round trip/m);
});
