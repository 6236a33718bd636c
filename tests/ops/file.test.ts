import { expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { decide } from "../support/deciding.ts";
import { repository } from "../support/runners.ts";
import { Sandbox } from "../support/sandbox.ts";

test.each([
  [[" "], "needs a title"],
  [["Q", "--options", "only"], "two options"],
  [["Q", "--options", "a,A"], "twice"],
  [["Q", "--with", "reviewer,nobody"], "maintainer, reviewer, skeptic"],
  [["Q", "--with", ","], "names nobody"],
  [["Q", "--attach", "absent.md"], "absent.md"],
  [["Q", "--attach", "."], "Cannot attach"],
  [["Q", "--attach", "../bytes"], "binary"],
  [["Q", "--attach", "../latin1"], "UTF-8"],
])("%j is bad input, and stores nothing", async (args, message) => {
  const box = new Sandbox();
  box.write("bytes", new Uint8Array([1, 0, 2]));
  box.write("latin1", new Uint8Array([0x63, 0xe9, 0x20]));
  expect(await box.ljos(["file", ...args])).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect((await box.ljos(["decisions", "--all", "--json"])).json).toEqual([]);
});

test("`decisions` lists this repository's, with date, branch and commit, from any folder in it", async () => {
  const box = new Sandbox();
  const outside = await box.ok(["file", "Outside?"]);
  await repository(box);
  const id = await decide(box, { reviewer: "yes" }, ["Inside?", "--with", "reviewer,skeptic"]);
  mkdirSync(box.path("project/deep"));
  const { json } = await box.ljos(["decisions", "--json"], { cwd: box.path("project/deep") });
  const commit = await box.git(["rev-parse", "HEAD"]);
  expect(json).toMatchObject([{ id, status: "open", branch: "work", commit, cast: 1, missing: ["skeptic"] }]);
  expect(await box.ok(["decisions"])).toMatch(
    new RegExp(`${id}  \\d{4}-\\d\\d-\\d\\d  work ${commit.slice(0, 7)}  open, 1 of 2 cast`),
  );
  await box.ok(["learn", id, "--outcome", "yes"]);
  expect((await box.ljos(["decisions", "--all", "--open", "--json"])).json).toMatchObject([{ id: outside }]);
});
