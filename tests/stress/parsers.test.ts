// Noise for the parsers and matchers that are ljos's own: each gives an answer, or an error meant for the user.
import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { parseCommandLine } from "../../src/cli/parse.ts";
import { paginate } from "../../src/decisions/pages.ts";
import { editPersonaFile, parsePersonaFile } from "../../src/decisions/persona-file.ts";
import { mcpPrefixedTool } from "../../src/harnesses/claude-format.ts";
import { DIALECTS, dialectFor } from "../../src/harnesses/dialects.ts";
import { isIdlePayload } from "../../src/harnesses/idle-payload.ts";
import { objection } from "../../src/hook/policy.ts";
import { fits, MANY, ONE, plainCommand } from "../../src/identity/command-pattern.ts";
import { ljosCommands } from "../../src/identity/shell-line.ts";
import { readAnswer } from "../../src/seating/headless/answer.ts";
import { LjosError } from "../../src/system/errors.ts";
import { decodeProcArgs } from "../../src/system/processes-darwin.ts";
import { fillPlaceholders, printable } from "../../src/system/text.ts";
import { payload } from "../support/stand-in.ts";
import { SEED, sized } from "./size.ts";

const check = (property) => fc.assert(property, { seed: SEED, numRuns: sized(1000, 100_000) });
const soup = (...tokens: string[]) => fc.string({ unit: fc.constantFrom(...tokens), maxLength: 30, size: "max" });
const anyText = fc.string({ unit: "binary" });

/** The result, or nothing for an error that is meant for the user. Any other error fails the test. */
function orRefusal<T>(action: () => T) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof LjosError)) throw error;
  }
}

test("shell lines", () =>
  check(
    fc.property(
      soup("ljos", "sh -c", "eval", "env", "<<A\n", "$(", "${", "$((", ..." \n'\"`\\(){}|&;<>*#=~A"),
      (line) => {
        for (const { words } of ljosCommands(line))
          expect(words.every((word) => word === ONE || word === MANY || typeof word === "string")).toBe(true);
      },
    ),
  ));

test("a line that is read without the shell parser is read as the parser reads it", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."aaa=:-!~#*$\\'\" \n"), maxLength: 4 });
  const word = fc.tuple(fc.constantFrom("", "'", '"'), text).map(([quote, inner]) => quote + inner + quote);
  let plain = 0;
  await check(
    fc.property(fc.array(word, { maxLength: 3 }), (words) => {
      const line = ["ljos", ...words].join(" ");
      const command = plainCommand(line);
      if (!command) return;
      plain++;
      expect([command]).toEqual(ljosCommands(line));
    }),
  );
  expect(plain).toBeGreaterThan(200);
});

test("the argv matcher agrees with a regular expression", () =>
  check(
    fc.property(fc.array(fc.constantFrom("a", "b", ONE, MANY)), fc.array(fc.constantFrom("a", "b")), (words, argv) => {
      const pattern = words.map((word) => (word === ONE ? "." : word === MANY ? ".*" : word)).join("");
      expect(fits(words, argv)).toBe(new RegExp(`^${pattern}$`).test(argv.join("")));
    }),
  ));

test("command lines: any text reaches a flag whole", () => {
  const args = {
    id: { type: "positional" },
    why: { type: "string" },
    n: { type: "string", as: "count" },
    all: { type: "boolean" },
  };
  return check(
    fc.property(fc.array(soup("--why", "--n", "--all", "--", "-", "=", "h", " ", "1")), anyText, (argv, why) => {
      orRefusal(() => parseCommandLine("try", args, argv));
      expect(parseCommandLine("try", args, [`--why=${why}`, "--", why])).toEqual({ why, id: why });
    }),
  );
});

test("persona files: what is written is read back", () => {
  const text = soup("---", "\n", "model: ", "check:", "...", "true", "1.0", "null", ..."#'\"[]{}-&*!|> aé\t");
  return check(
    fc.asyncProperty(text, text, async (noise, value) => {
      orRefusal(() => parsePersonaFile(noise, "file"));
      const read = parsePersonaFile(await editPersonaFile("", "file", { view: noise, check: value }), "file");
      expect([read.view ?? "", read.check ?? ""]).toEqual([noise.trim(), value.trim()]);
    }),
  );
});

test("headless answers: only the object at the end counts", () => {
  const decision = { options: ["yes", "no"] };
  const noise = soup('{"choice":"no","why":"x"}', '{"', "```", ...'{}"\\\n:,');
  return check(
    fc.property(
      noise,
      anyText.filter((why) => why.trim() !== ""),
      (before, why) => {
        expect(orRefusal(() => readAnswer(decision, `${before} and so on.`))).toBeUndefined();
        expect(readAnswer(decision, `${before}\n${JSON.stringify({ choice: "yes", why })}`)).toMatchObject({
          choice: "yes",
          why,
        });
      },
    ),
  );
});

test("payloads: every dialect reads any, and the hook's first look never passes over one that matters", () => {
  const base = fc.constantFrom(
    "claude/PreToolUse.Bash.subagent",
    "claude/PreToolUse.mcp.main",
    "claude/SubagentStop.subagent",
  );
  const tool = fc.constantFrom("Bash", "Edit", "apply_patch", "mcp__ljos__ljos_vote", "spawn_agent");
  const input = fc.record({
    command: fc.constantFrom("ls", "ljos seat", '"tool_input" "tool_name":"Bash"', 7),
    agent_type: fc.constantFrom("ljos-a", ""),
  });
  const fields = {
    tool_name: tool,
    tool_input: fc.oneof(input, fc.jsonValue()),
    turn_id: fc.jsonValue(),
    agent_id: fc.jsonValue(),
    agent_type: fc.jsonValue(),
  };
  const payloads = new Map<string, object>();
  return check(
    fc.property(base, fc.record(fields, { requiredKeys: [] }), fc.boolean(), (name, changes, reversed) => {
      const entries = Object.entries({ ...payloads.getOrInsertComputed(name, payload), ...changes });
      const text = JSON.stringify(Object.fromEntries(reversed ? entries.reverse() : entries));
      for (const dialect of DIALECTS) expect(typeof dialect.read(JSON.parse(text)).session).toBe("string");
      const event = dialectFor(JSON.parse(text), undefined).read(JSON.parse(text));
      if (event.kind !== "before-tool" || !isIdlePayload(text, [])) return;
      expect(objection(event)).toBeUndefined();
      expect(JSON.stringify(event.tool)).not.toContain("ljos");
    }),
  );
});

test("pages, placeholders, tool names, terminal text and macOS's process arguments", () =>
  check(
    fc.property(anyText, fc.nat(3000), fc.uint8Array(), (text, times, bytes) => {
      const long = text.repeat(times % 7 === 0 ? times : 1);
      expect(
        paginate([{ text: long }])
          .flat()
          .map((section) => section.text)
          .join(""),
      ).toBe(long);
      expect(fillPlaceholders("{a}{b}", { a: `{b}${text}`, b: "$&" })).toBe(`{b}${text}$&`);
      expect(mcpPrefixedTool(`mcp__a${text}__ljos_vote`)).toEqual({ server: `a${text}`, name: "ljos_vote" });
      expect(printable(text).replace(/\r\n|[\n\t]/g, "")).not.toMatch(/\p{Cc}/u);
      expect(decodeProcArgs(Buffer.from(bytes)).argv).toBeArray();
    }),
  ));
