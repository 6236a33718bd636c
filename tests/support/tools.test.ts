import { expect, test } from "bun:test";
import { join } from "node:path";
import { Sandbox } from "./sandbox.ts";

/** Asks for a program in a process of its own, whose PATH has no real installer. */
function ask(box: Sandbox, env = {}) {
  const script = 'console.log((await import(process.argv[1])).tool("widget") ?? "none")';
  const argv = [process.execPath, "-e", script, join(import.meta.dir, "tools.ts")];
  return box.run(argv, { env: { LJOS_TEST_TOOLS: box.path("tools"), ...env } });
}

test("processes that race install a program once", async () => {
  const box = new Sandbox();
  box.program("micromamba", "echo run >> ~/installs; sleep 0.3; mkdir -p widget/bin; touch widget/bin/widget");
  const results = await Promise.all([ask(box), ask(box), ask(box)]);
  expect(results.map(({ stdout }) => stdout.trim())).toEqual(Array(3).fill(box.path("tools/widget/bin/widget")));
  expect(box.read("installs")).toBe("run\n");
});

test("a program that cannot be had is a skip with a reason, and a failure in CI", async () => {
  const box = new Sandbox();
  const reason = expect.stringContaining("widget cannot be installed");
  expect(await ask(box)).toMatchObject({ code: 0, stdout: "none\n", stderr: reason });
  expect(await ask(box, { CI: "1" })).toMatchObject({ code: 1, stderr: reason });
});
