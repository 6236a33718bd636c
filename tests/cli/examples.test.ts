import { expect, test } from "bun:test";
import { COMMANDS } from "../../src/cli/commands.ts";
import { argsOf } from "../../src/cli/main.ts";
import { parseCommandLine } from "../../src/cli/parse.ts";
import { ljosCommands } from "../../src/identity/shell-line.ts";
import { Sandbox } from "../support/sandbox.ts";

/** The commands that a help's examples run, once the parser has taken each. */
async function parsedExamples(args: string[]) {
  const [, section = ""] = (await new Sandbox().ok(args)).split("\nEXAMPLES\n\n");
  const names = [];
  for (const line of section.split("\n\n")[0].split("\n")) {
    // What `eval` runs is unknown, and so counts as a call with any words.
    const calls = ljosCommands(line).filter(({ words }) => typeof words[0] === "string");
    expect(calls, line).not.toEqual([]);
    for (const { words } of calls) {
      // A `-` would read this process's stdin.
      const [name, ...argv] = words.map((word) => (typeof word === "string" && word !== "-" ? word : "text"));
      expect(Object.keys(COMMANDS), line).toContain(name);
      expect(parseCommandLine(name, argsOf(await COMMANDS[name]()), argv), line).toBeObject();
      names.push(name);
    }
  }
  return names;
}

test.each(Object.keys(COMMANDS))("the help of %s has an example, and every example parses", async (name) => {
  expect(await parsedExamples([name, "--help"])).toContain(name);
});

test("so does the main help", async () => {
  expect(await parsedExamples(["--help"])).toContain("panel");
});
