import { Database } from "bun:sqlite";
import { describe, expect, test } from "bun:test";
import { chmodSync, lstatSync, rmSync, statSync, symlinkSync } from "node:fs";
import { parseJSONC, parseTOML } from "confbox";
import { BINARY } from "../support/sandbox.ts";
import { copyOfBinary, homeWith, PROGRAMS, snapshot, USER_FILES } from "./homes.ts";

const SETTINGS = ".claude/settings.json";
const parse = (path: string, text: string) =>
  path.endsWith(".toml") ? parseTOML(text) : parseJSONC(text.replace("\ufeff", ""), { allowTrailingComma: true });
const handlers = (text: string) =>
  Object.values(parseJSONC(text).hooks)
    .flat()
    .flatMap((entry) => entry.hooks ?? entry);

test("it sets up every harness that it finds without running one, and says who sits where", async () => {
  const box = homeWith(["claude", "codex"], { ".cursor/argv.json": "{}" });

  const output = await box.ok(["onboard"]);

  expect(output).toMatch(/^ok +claude +set up hooks, MCP server, allow rules, agents and skill/m);
  expect(output).toMatch(/^warn +codex review .*\/hooks/m);
  expect(output).toMatch(/^warn +cursor +`cursor-agent` is not on PATH/m);
  expect([...output.matchAll(/^ok +(\w+) +sits on (\w+); `ljos persona \1 --runner/gm)].map((m) => m.slice(1))).toEqual(
    [
      ["maintainer", "claude"],
      ["reviewer", "codex"],
      ["skeptic", "claude"],
    ],
  );
  expect([".cursor/agents", ".grok", ".gemini"].map((path) => box.exists(path))).toEqual([true, false, false]);
  expect(box.exists(`${box.root}/ran`)).toBe(false);
});

test("with no harness it says so", async () => {
  const { code, stderr } = await homeWith([]).ljos(["onboard"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("--harness")]);
});

test("it only inserts, changes nothing when run again, and offboard gives every byte back", async () => {
  const box = homeWith(PROGRAMS, USER_FILES);
  const before = snapshot(box);

  await box.ok(["onboard"]);

  for (const [path, text] of Object.entries(USER_FILES)) {
    const edited = box.read(path);
    expect(edited, path).toContain(BINARY);
    expect(parse(path, edited)).toBeObject();
    const rest = [...text].reduce((from, letter) => (from < 0 ? from : edited.indexOf(letter, from) + 1 || -1), 0);
    expect(rest, `${path} lost something`).toBePositive();
    if (text.includes("\r\n")) expect(edited).not.toMatch(/[^\r]\n/);
  }
  expect(box.read(".gemini/settings.json")).toContain('{ "theme": "GitHub" }, // for now\r\n  "hooks": {\r\n    "');
  expect(box.read(".cursor/hooks.json")).toContain('\n\t\t"postToolUse": [\n\t\t\t{');
  const onboarded = snapshot(box);
  const { ino } = statSync(box.path(SETTINGS));
  expect(await box.ok(["onboard"])).not.toContain("set up");
  expect(snapshot(box)).toEqual(onboarded);
  expect(statSync(box.path(SETTINGS)).ino).toBe(ino);

  await box.ok(["offboard"]);
  expect(snapshot(box)).toEqual(before);
});

test("each hook has an absolute path, and a timeout of seconds in its harness's unit", async () => {
  const box = homeWith(PROGRAMS);
  await box.ok(["onboard"]);
  const units = {
    [SETTINGS]: 1,
    ".grok/hooks/ljos.json": 1,
    ".cursor/hooks.json": 1,
    ".codex/hooks.json": 1,
    ".gemini/settings.json": 1000,
  };
  for (const [path, unit] of Object.entries(units)) {
    expect(handlers(box.read(path)).length).toBeGreaterThan(2);
    for (const { command, timeout } of handlers(box.read(path))) {
      expect(command).toStartWith(`${BINARY} hook --harness `);
      expect(timeout / unit).toBeWithin(2, 11);
    }
  }
});

test("with the store locked, a registered hook still keeps its record", async () => {
  const box = homeWith(["claude"]);
  await box.ok(["onboard"]);
  await box.ok(["file", "Is it fine?"]);
  using store = new Database(box.path(".local/share/ljos/ljos.db"));
  store.run("BEGIN EXCLUSIVE");
  const call = { tool_name: "Bash", tool_input: { command: "ljos seat --json" }, tool_use_id: "1" };
  const stdin = JSON.stringify({ hook_event_name: "PreToolUse", session_id: "s", ...call });

  expect((await box.sh(handlers(box.read(SETTINGS))[0].command, { stdin })).code).toBe(0);

  expect((await box.ljos(["seat", "--json"])).json).toMatchObject({ session: "s", evidence: "call" });
});

test("it keeps a file's mode and its link", async () => {
  const box = homeWith(["claude"], { "dotfiles/settings.json": "{}\n", ".claude/keep": "" });
  chmodSync(box.path("dotfiles/settings.json"), 0o640);
  symlinkSync("../dotfiles/settings.json", box.path(SETTINGS));

  await box.ok(["onboard"]);

  expect(lstatSync(box.path(SETTINGS)).isSymbolicLink()).toBe(true);
  expect(box.read("dotfiles/settings.json")).toContain("PreToolUse");
  expect(statSync(box.path(SETTINGS)).mode & 0o777).toBe(0o640);
  expect(statSync(box.path(".claude.json")).mode & 0o777).toBe(0o600);
});

describe("a harness whose file cannot be edited is named and left whole, and the others are done", () => {
  test.each([
    [SETTINGS, '{\n  "model": "x"\n  "hooks": {}\n}', "line 3"],
    [SETTINGS, '{"model": "x",}', "line 1: a comma before"],
    [SETTINGS, "[]", "no object"],
    [SETTINGS, '{"hooks": []}', "hooks as something other"],
    [SETTINGS, '{"permissions": {"allow": "Read"}}', "permissions.allow"],
    [SETTINGS, '{"hooks": {},\n"hooks": {}}', "twice"],
    [SETTINGS, Buffer.from("\ufeff{}", "utf16le"), "UTF-8"],
    [".claude.json", '{"mcpServers": {"ljos": {"command": "other"}}}', "another server named ljos"],
    [".codex/config.toml", 'model = "x"\nwide = yes\n', "line 2"],
  ])("%s: %p", async (path, text, cause) => {
    const box = homeWith([path.slice(1).split(/\W/)[0], "gemini"]);
    box.write(path, text);
    const before = snapshot(box);

    const { code, stdout } = await box.ljos(["onboard"]);

    expect(code).toBe(1);
    expect(stdout.split("\n")[0]).toMatch(new RegExp(`^no .*${path}.*${cause}`));
    expect(stdout).toContain("sits on gemini");
    await box.ok(["offboard", "--harness", "gemini"]);
    expect(snapshot(box)).toEqual(before);
  });
});

test("a comment that the harness cannot read is kept, with a warning", async () => {
  const box = homeWith(["claude"], { [SETTINGS]: "// Mine\n{}" });
  expect(await box.ok(["onboard"])).toMatch(/^warn .*Claude Code cannot read .*without comments/m);
  expect(box.read(SETTINGS)).toStartWith('// Mine\n{\n  "hooks"');
});

test("--dry-run shows the diff and the seats, writes nothing, and prints none of the user's lines", async () => {
  const files = { ".claude.json": '{\n  "key": "SECRET",\n  "numStartups": 3\n}\n' };
  const box = homeWith(["claude"], files);
  const before = snapshot(box);

  const output = await box.ok(["onboard", "--dry-run"]);

  expect(output).toContain(`--- ${box.path(".claude.json")}\n`);
  expect(output).toContain('+  "mcpServers": {');
  expect(output).toContain(`--- /dev/null\n+++ ${box.path(".claude/agents/ljos-skeptic.md")}`);
  expect(output).toContain("sits on claude");
  expect(output).not.toContain("SECRET");
  expect(snapshot(box)).toEqual(before);
  expect([".config/ljos", ".local/state"].filter((path) => box.exists(path))).toEqual([]);
});

test("after the binary has moved, its entries are replaced where they stand", async () => {
  const [box, fresh] = [homeWith(PROGRAMS, USER_FILES), homeWith(PROGRAMS, USER_FILES)];
  const before = snapshot(box);
  const old = copyOfBinary(box);
  expect((await box.run([old, "onboard"])).stdout).toMatch(/^warn +path .*not this binary/m);
  expect((await box.sh(`echo '{}' | ${handlers(box.read(SETTINGS)).at(-1).command}`)).code).toBe(0);
  rmSync(box.path("it's elsewhere"), { recursive: true });

  await box.ok(["onboard"]);
  await fresh.ok(["onboard"]);

  expect(snapshot(box)).toEqual(snapshot(fresh));
  await box.ok(["offboard"]);
  expect(snapshot(box)).toEqual(before);
});

test("it warns when `ljos` is not on PATH, and takes a package manager's script for it", async () => {
  const box = homeWith(["claude"]);
  rmSync(`${box.bin}/ljos`);
  expect((await box.run([BINARY, "onboard"])).stdout).toMatch(/^warn +path +`ljos` is not on PATH/m);
  box.program("ljos", `exec ${BINARY} "$@"`);
  expect(await box.ok(["onboard"])).not.toContain("warn");
});

test("it follows each harness's own override of its folder", async () => {
  const box = homeWith(PROGRAMS.filter((program) => program !== "cursor-agent"));
  const names = ["CLAUDE_CONFIG_DIR", "GROK_HOME", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME"];

  await box.ok(["onboard"], { env: Object.fromEntries(names.map((name) => [name, box.path(`moved/${name}`)])) });

  const paths = Object.keys(snapshot(box));
  expect(paths.filter((path) => !path.startsWith("moved"))).toEqual(["project"]);
  expect(paths.filter((path) => path.includes("ljos-skeptic"))).toHaveLength(5);
  expect(paths).toContain("moved/CLAUDE_CONFIG_DIR/.claude.json");
});

test("a table gets definitions if it names a folder, and --harness chooses any table as a runner", async () => {
  const tables = `[[harness]]\nname = "mine"\nagents = "~/.mine/agents"\n[[harness]]\nname = "api"\nheadless = ["api"]\n`;
  const box = homeWith([], { ".config/ljos/harnesses.toml": tables });

  expect(await box.ok(["onboard"])).toMatch(/^warn +skeptic +has no harness/m);
  expect(box.read(".mine/agents/ljos-skeptic.md")).toContain("name: ljos-skeptic");
  expect(await box.ok(["onboard", "--harness", "API"])).toContain("sits on api");
  expect((await box.ljos(["panel", "Is it fine?", "--dry-run", "--json"])).json.seats[0].runner).toBe("api");

  await box.ok(["offboard"]);
  expect(box.exists(".mine")).toBe(false);
  expect((await box.ljos(["panel", "Is it fine?", "--dry-run", "--json"])).json.seats).toEqual([]);
});

test.each(["onboard", "offboard", "agents"])("a persona may not run %s", async (command) => {
  const box = homeWith(["claude"]);
  const { code } = await box.ljos([command, "--harness", "claude"], { env: { LJOS_SEAT: "skeptic" } });
  expect([code, box.exists(".claude")]).toEqual([3, false]);
});
