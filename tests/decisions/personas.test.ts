import { expect, test } from "bun:test";
import { Sandbox } from "../support/sandbox.ts";

const FILE = ".config/ljos/personas/dba.md";
const CLEAN = "---\nabout: [sql, locks]\nrunner: codex\nmodel: '4.10'\n---\nMind the locks.\n\nAlways.\n";
const DBA = {
  name: "dba",
  about: ["sql", "locks"],
  runner: "codex",
  model: "4.10",
  view: "Mind the locks.\n\nAlways.",
};

const show = (box: Sandbox, name = "dba") => box.ljos(["persona", name, "--json"]);
const names = async (box: Sandbox) => (await box.ljos(["personas", "--json"])).json.map(({ name }) => name);

test.each([
  ["clean", CLEAN],
  ["with a byte order mark and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["with CR alone", CLEAN.replaceAll("\n", "\r")],
  ["with blank lines and trailing spaces", `\n\n${CLEAN.replaceAll("---\n", "--- \n\n")}\n\n`],
  ["with capitals", CLEAN.replace("about", "About").replace("sql", "SQL").replace("runner: codex", "RUNNER: Codex")],
  ["with its topics on a line", CLEAN.replace("[sql, locks]", "sql; locks")],
  ["with a comment and another tool's key", CLEAN.replace("---\n", "---\n# mine\nname: dba\ndescription: x\n")],
])("a persona file %s", async (_, text) => {
  const box = new Sandbox();
  box.write(".config/ljos/personas/DBA.md", text);
  expect((await show(box)).json).toMatchObject(DBA);
});

test.each([
  ["---\nmodel: a\ncheck: echo a: b\n---\nx", "in quotes"],
  ["---\nmodel: 4.10\n---\nx", "in quotes"],
  ["---\nmodel: a\nModel: b\n---\nx", "twice"],
  ["---\nrunnr: codex\n---\nx", "Did you mean `runner`"],
  ["---\nrunner: codex\nx", "between two lines of `---`"],
  ["# DBA\n---\nrunner: codex\n---\nx", "must open the file"],
  ["---\ncheck: [a, b]\n---\n", "in quotes"],
  ["---\nmodel: a\n---\n", "no view"],
  [Buffer.from(`\ufeff${CLEAN}`, "utf16le"), "UTF-8"],
])("a mistake is named with its file: %j", async (text, message) => {
  const box = new Sandbox();
  box.write(FILE, text);
  const { code, stderr } = await box.ljos(["personas"]);
  expect([code, stderr.includes("dba.md"), stderr]).toEqual([2, true, expect.stringContaining(message)]);
});

test("`persona` changes only the fields given, and keeps comments and line endings", async () => {
  const box = new Sandbox();
  box.write(FILE, CLEAN.replace("runner", "# cheap\nrunner").replaceAll("\n", "\r\n"));
  await box.ok(["persona", "DBA", "--model", "a: b #c"]);
  expect((await show(box)).json).toMatchObject({ ...DBA, model: "a: b #c" });
  expect(box.read(FILE)).toContain("# cheap\r\nrunner: codex\r\n");
  await box.ok(["persona", "dba", "--model", ""]);
  expect((await show(box)).json).toMatchObject({ ...DBA, model: null });
});

test("any view and any check come back as they were given", async () => {
  const box = new Sandbox();
  for (const text of ["---\nrunner: x\n---", "true", "a\n\n\nb", "4.10", "a\n---\n...\n{}\nb", "null", "'\"#: é\\"]) {
    await box.ok(["persona", "dba", `--view=${text}`, `--check=${text}`]);
    expect((await show(box)).json).toMatchObject({ view: text, check: text, runner: null });
  }
});

test("a built-in persona stays until it is retired, and comes back with its view", async () => {
  const box = new Sandbox();
  const { view } = (await show(box, "skeptic")).json;
  await box.ok(["persona", "skeptic", "--retire"]);
  expect(await names(box)).toEqual(["maintainer", "reviewer"]);
  await box.ok(["persona", "skeptic", "--runner", "grok"]);
  expect((await show(box, "skeptic")).json).toMatchObject({ view, runner: "grok" });
});

test.each([
  [["../x", "--view", "x"], "not a persona's name"],
  [["a".repeat(33), "--view", "x"], "not a persona's name"],
  [["dba", "--model", "x"], "needs a view or a check"],
  [["dba", "--view", "x", "--runner", "nope"], "claude, grok"],
  [["dba", "--retire"], "maintainer, reviewer, skeptic"],
])("%j is bad input, and writes nothing", async (args, message) => {
  const box = new Sandbox();
  expect(await box.ljos(["persona", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(box.exists(".config/ljos")).toBe(false);
});

test("a long check that ends in a blank line gains nothing on saving", async () => {
  const box = new Sandbox();
  const check = "echo one: two && echo three && echo four && echo five:";
  await box.ok(["persona", "dba", "--check", `${check} \n `]);
  expect((await show(box)).json.check).toBe(check);
});
