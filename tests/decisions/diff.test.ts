import { expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { commit, repository } from "../support/runners.ts";
import { type Options, Sandbox } from "../support/sandbox.ts";

async function material(box: Sandbox, rev: string, options?: Options) {
  const id = await box.ok(["file", "Ship it?", "--diff", rev], options);
  const brief = await box.ok(["brief", "reviewer", id]);
  return brief.slice(brief.indexOf("\n<<<MATERIAL"), brief.indexOf("## Cast"));
}

async function history() {
  const box = new Sandbox({ homeName: "a home: é" });
  await repository(box, { "app.txt": "one\n\ntwo\n", "old name.txt": "kept\n".repeat(20), ".gitignore": "ignored\n" });
  await box.git(["checkout", "main"]);
  await commit(box, { "later.txt": "ONLY-ON-MAIN\n" });
  await box.git(["checkout", "work"]);
  await box.git(["mv", "old name.txt", "né name.txt"]);
  await commit(box, { "app.txt": "one\n\nCOMMITTED\n" });
  box.write("project/app.txt", "one\n\nCOMMITTED\nUNCOMMITTED\n");
  box.write("project/sub/new.txt", "UNTRACKED\n");
  box.write("project/ignored", "IGNORED\n");
  return box;
}

test("the diff runs from the merge base to the work tree, and leaves the repository as it was", async () => {
  const box = await history();
  const state = () => box.sh("git status --porcelain; find .git -type f | sort; git ls-files -s");
  const before = await state();
  const filed = await box.ljos(["file", "Ship it?", "--diff", "main", "--json"], { cwd: box.path("project/sub") });
  expect([filed.json.options, filed.stderr]).toEqual([["ship", "hold"], expect.stringContaining("sub/new.txt")]);
  expect(await state()).toEqual(before);
  box.write("project/app.txt", "AFTER-FILING\n");
  const brief = await box.ok(["brief", "reviewer"]);
  expect(brief).toMatch(/3 files changed.*old name\.txt -> né name\.txt.*\+COMMITTED\n\+UNCOMMITTED.*\+UNTRACKED/s);
  expect(brief).not.toMatch(/ONLY-ON-MAIN|IGNORED|AFTER-FILING/);
});

test("a range holds commits only", async () => {
  const box = await history();
  const text = await material(box, "main..work");
  expect(text).toContain("+COMMITTED");
  expect(text).not.toMatch(/UNCOMMITTED|UNTRACKED|ONLY-ON-MAIN/);
  expect(await material(box, "main...")).toBe(text);
});

test("the user's git config changes nothing", async () => {
  const box = await history();
  const plain = await material(box, "main");
  box.write("attributes", "*.txt -diff\n");
  const settings = {
    "color.ui": "always",
    "diff.external": "false",
    "diff.noprefix": "true",
    "diff.mnemonicPrefix": "true",
    "diff.renames": "false",
    "diff.context": "0",
    "diff.relative": "true",
    "diff.suppressBlankEmpty": "true",
    "diff.orderFile": "absent",
    "core.abbrev": "20",
    "core.quotePath": "true",
    "core.attributesFile": box.path("attributes"),
    "status.showUntrackedFiles": "no",
  };
  for (const setting of Object.entries(settings)) await box.git(["config", "--global", ...setting]);
  const env = { GIT_EXTERNAL_DIFF: "false", GIT_DIFF_OPTS: "-u0" };
  expect(await material(box, "main", { cwd: box.path("project/sub"), env })).toBe(plain);
});

test("binary and generated files are named and left out, and a change cannot mark itself as generated", async () => {
  const box = new Sandbox();
  await repository(box, { ".gitattributes": "gen/** linguist-generated\n" });
  await commit(box, {
    "logo.png": new Uint8Array([0, 1]),
    "package-lock.json": "LOCK",
    "gen/[a].ts": "GEN",
    "a.ts": "READ",
  });
  const text = await material(box, "main");
  for (const line of [
    "logo.png  (binary, left out)",
    "package-lock.json  (generated, left out)",
    "gen/[a].ts  (generated",
  ]) {
    expect(text).toContain(line);
  }
  expect(text).not.toMatch(/LOCK|GEN/);
  for (const attribute of ["linguist-generated", "-diff", "binary"]) {
    await commit(box, { ".gitattributes": `a.ts ${attribute}\n` });
    expect(await material(box, "main")).toContain("+READ");
  }
});

test("what cannot be diffed gets a message with the fix", async () => {
  const box = new Sandbox();
  const refusal = async (rev: string, cwd?: string) => {
    const { code, stderr } = await box.ljos(["file", "Ship it?", `--diff=${rev}`], { cwd });
    expect(code).toBe(2);
    return stderr;
  };
  expect(await refusal("main")).toContain("needs a git repository");
  await repository(box);
  expect(await refusal("main")).toContain("Nothing has changed");
  expect(await refusal("mian")).toContain('no revision "mian"');
  expect(await refusal("--output=x")).toContain("no revision");
  await commit(box, { "b.txt": "b" });
  mkdirSync(box.path("shallow"));
  await box.git(["clone", "--depth=1", "--no-single-branch", `file://${box.project}`, box.path("shallow")]);
  expect(await refusal("main", box.path("shallow"))).toContain("git fetch --unshallow");
});

test("`consensus` warns when the work tree has moved on, and not for a mere commit", async () => {
  const box = await history();
  const id = await box.ok(["file", "Ship it?", "--diff", "main"]);
  await commit(box, {});
  expect((await box.ljos(["consensus", id])).stderr).toBe("");
  box.write("project/app.txt", "fixed\n");
  expect((await box.ljos(["consensus", id])).stderr).toContain(`ljos panel --again ${id}`);
});
