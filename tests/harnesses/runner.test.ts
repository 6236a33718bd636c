import { describe, expect, test } from "bun:test";
import * as fc from "fast-check";
import { runner as claude } from "../../src/harnesses/claude/runner.ts";
import { runner as codex } from "../../src/harnesses/codex/runner.ts";
import { runner as cursor } from "../../src/harnesses/cursor/runner.ts";
import { runner as gemini } from "../../src/harnesses/gemini/runner.ts";
import { runner as grok } from "../../src/harnesses/grok/runner.ts";
import { runner as opencode } from "../../src/harnesses/opencode/runner.ts";

const lines = (...events: object[]) => events.map((event) => `${JSON.stringify(event)}\n`).join("");

describe.each(Object.entries({ claude, grok, cursor, codex, gemini, opencode }))("the runner for %s", (_, runner) => {
  test("reads output of any shape without throwing", () => {
    const type = fc.constantFrom("result", "assistant", "error", "text", "step_finish", "turn.failed", "message");
    const keys = "result message error errors item part stats usage modelUsage content is_error text".split(" ");
    const event = fc.record({ type, ...Object.fromEntries(keys.map((key) => [key, fc.jsonValue({ maxDepth: 1 })])) });
    const output = fc.oneof(
      fc.string(),
      fc.array(event).map((events) => lines(...events)),
    );
    return fc.assert(fc.property(output, (stdout) => typeof runner.headless.read(stdout).text === "string"));
  });

  test("lets no model or prompt pass for a flag", () => {
    const { argv } = runner.pane.launch({
      persona: "ada",
      home: "/none",
      folders: [],
      resume: false,
      model: "-x",
      prompt: "-y",
    });
    const flags = argv.includes("--") ? argv.slice(0, argv.indexOf("--")) : argv;
    expect(flags).toContain("--model=-x");
    expect(flags).not.toContain("-y");
    expect(argv.at(-1)).toEndWith("-y");
  });
});

test.each([
  ["Claude Code's errors", claude, { type: "result", is_error: true, errors: ["no login"] }, "no login"],
  ["Grok Build's cancelled turn", grok, { text: "", stopReason: "cancelled" }, "cancelled"],
  ["Cursor's failure", cursor, { type: "result", is_error: true, result: "no login" }, "no login"],
  ["Gemini CLI's silent overflow", gemini, { role: "user", content: "x".repeat(4_200_000) }, "too long"],
  ["opencode's unknown model", opencode, { type: "error", error: { name: "UnknownError" } }, "opencode models"],
])("%s is an error and no answer", (_, runner, event, words) => {
  expect(runner.headless.read(lines(event))).toMatchObject({ text: "", error: expect.stringContaining(words) });
});
