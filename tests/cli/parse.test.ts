import { expect, test } from "bun:test";
import type { Args } from "../../src/cli/command.ts";
import { parseCommandLine } from "../../src/cli/parse.ts";

const ARGS: Args = {
  id: { type: "positional", required: true, description: "" },
  why: { type: "string", description: "" },
  about: { type: "string", as: "list", description: "" },
  attach: { type: "string", as: "many", description: "" },
  confidence: { type: "string", as: "number", description: "" },
  jobs: { type: "string", as: "count", description: "" },
  json: { type: "boolean", description: "" },
};
const parse = (...argv: string[]) => parseCommandLine("try", ARGS, argv);

test.each([
  [["x", "--why", "-h"], { why: "-h" }],
  [["x", "--why", "- a point"], { why: "- a point" }],
  [["x", "--why", "--force is wrong"], { why: "--force is wrong" }],
  [["x", "--why=--help"], { why: "--help" }],
  [["x", "--why=a=b\nc"], { why: "a=b\nc" }],
  [["x", "--why", ""], { why: "" }],
  [["--json", "x"], { json: true }],
  [["x", "--about", "a,b", "--about", "c"], { about: ["a", "b", "c"] }],
  [["x", "--attach", "a,b", "--attach", "c"], { attach: ["a,b", "c"] }],
  [["x", "--confidence", ".5"], { confidence: 0.5 }],
  [["--", "-h"], { id: "-h" }],
  [["-5"], { id: "-5" }],
  [["- a list item"], { id: "- a list item" }],
])("%j", (argv, values) => {
  expect(parse(...argv)).toEqual({ id: "x", ...values });
});

test.each([
  [["x", "--wyh", "a"], "Unknown flag --wyh. Did you mean --why?"],
  [["x", "--no-json"], "Unknown flag --no-json"],
  [["x", "--constructor"], "Unknown flag"],
  [["x", "-j"], "Unknown flag -j"],
  [["x", "json"], 'Unexpected argument "json". Did you mean --json?'],
  [["x", "--why"], "--why needs a value"],
  [["x", "--why", "--json"], "--why needs a value"],
  [["x", "--why", "--no-way", "a"], "--why needs a value"],
  [["x", "--why", "a", "--why", "b"], "given twice"],
  [["x", "--json=no"], "takes no value"],
  [["x", "--confidence", "0,8"], "takes a number"],
  [["x", "--confidence", ""], "takes a number"],
  [["x", "--jobs", "1.5"], "a whole number"],
  [["x", "--jobs", "0"], "a whole number"],
  [[], "ID is missing"],
])("%j is refused", (argv, message) => {
  expect(() => parse(...argv)).toThrow(message);
});

test("help is asked for by a flag, even beside a mistake", () => {
  expect(parse("--bogus", "-h")).toBe("help");
});
