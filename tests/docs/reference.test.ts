import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { ROOT } from "../support/sandbox.ts";
import { REFERENCE, reference } from "./reference.ts";

test("docs/reference.md is current", async () => {
  const stale = "docs/reference.md is stale. Regenerate it with `bun run docs:reference`.";
  expect(readFileSync(REFERENCE, "utf8"), stale).toBe(await reference());
});

test("the reference names every LJOS_ variable in the source", async () => {
  const sources = [...new Bun.Glob(`${ROOT}/src/**/*.ts`).scanSync()].map((path) => readFileSync(path, "utf8"));
  const variables = new Set(sources.join("\n").match(/\bLJOS_\w*[A-Z]\b/g));
  const text = await reference();
  expect(variables).toContain("LJOS_SEAT");
  const unnamed = [...variables].filter((name) => !text.includes(`\`${name}\``));
  expect(unnamed, "Describe these in tests/docs/reference.ts.").toEqual([]);
});
