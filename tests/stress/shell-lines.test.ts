// Generated lines in the real bash and dash.
import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { fits } from "../../src/identity/command-pattern.ts";
import { ljosCommands } from "../../src/identity/shell-line.ts";
import { shellQuote } from "../../src/system/text.ts";
import { Sandbox } from "../support/sandbox.ts";
import { SHELLS, StandIn } from "../support/stand-in.ts";
import { SEED, sized } from "./size.ts";

const TIMEOUT = sized(180_000, 3_600_000);
const text = fc.string({ unit: fc.constantFrom(..."ab *?[]{},$`\\'\"~#;&|<>()=!\né"), minLength: 1, maxLength: 6 });
const piece = fc.oneof(
  fc.constantFrom(
    "a",
    "b",
    "x=y",
    "\\*",
    "\\ ",
    "$V",
    '"$V"',
    "${V:-z}",
    "$EMPTY",
    "$(echo p q)",
    '"$(echo p q)"',
    "`echo p`",
  ),
  fc.constantFrom("*", "?.txt", "[a]", "{a,b}", "~", "a=~", "$((1+1))", '"$@"', "$'a\\tb'", "\\\n"),
  text.map((raw) => `'${raw.replaceAll("'", "'\\''")}'`),
  text.map((raw) => `"${raw.replace(/[$`"\\]/g, "\\$&")}"`),
);
const word = fc.array(piece, { minLength: 1, maxLength: 3 }).map((pieces) => pieces.join(""));

const PROGRAMS = [
  "ljos",
  "A=1 ljos",
  "env -u X ljos",
  "timeout 60 ljos",
  "command ljos",
  '"$BIN"/ljos',
  "nice -n 1 ljos",
  "'ljos'",
];
const WRAPS: ((line: string) => string)[] = [
  (line) => `cd . && ${line}`,
  (line) => `${line} | cat`,
  (line) => `( ${line} )`,
  (line) => `{ ${line}; } 2>&1`,
  (line) => `echo "$( ${line} )"`,
  (line) => `if true; then ${line}; fi`,
  (line) => `for i in 1; do ${line}; done`,
  (line) => `${line} & wait`,
  (line) => `sh -c ${shellQuote(line)}`,
  (line) => `bash -c ${shellQuote(line)}`,
  (line) => `eval ${shellQuote(line)}`,
  (line) => `echo ${shellQuote(line)} | sh`,
];
const wraps = fc.array(fc.nat(WRAPS.length - 1), { maxLength: 3 });
const wrap = (line: string, around: number[]) => around.reduce((inner, index) => WRAPS[index](inner), line);
const lineOf = (args: fc.Arbitrary<string>) =>
  fc
    .tuple(fc.constantFrom(...PROGRAMS), args, wraps)
    .map(([program, words, around]) => wrap(`${program} ${words}`, around));

function setUp() {
  const box = new Sandbox();
  for (const file of ["a.txt", "b.txt"]) box.write(`project/${file}`, "");
  return { box, env: { V: "v w", BIN: box.bin } };
}

test(
  "whatever argv bash gives ljos fits a command that was read from the line",
  async () => {
    const { box, env } = setUp();
    box.program("ljos", `for word; do printf '%s\\0' "$word"; done >"$HOME/argv"`);
    const lines = lineOf(fc.array(word, { maxLength: 3 }).map((words) => words.join(" ")));
    const property = fc.asyncProperty(lines, async (line) => {
      box.write("argv", "not run");
      await box.run(SHELLS.bash(line), { env });
      fc.pre(box.read("argv") !== "not run");
      const argv = box.read("argv").split("\0").slice(0, -1);
      expect(ljosCommands(line).some(({ words }) => fits(words, argv))).toBe(true);
    });
    await fc.assert(property, { seed: SEED, numRuns: sized(300, 10_000) });
  },
  TIMEOUT,
);

test(
  "beside a sibling's record, a command takes its own or is refused, and never casts another's ballot",
  async () => {
    const { box, env } = setUp();
    let cast = 0;
    const reason = fc.oneof(
      word.map((one) => `w${one}`),
      fc.constantFrom("same", '"$WHO"', "$WHO"),
    );
    const line = lineOf(reason.map((why) => `vote DECISION --for yes --why ${why}`));
    const shell = fc.constantFrom("wrapped", "bash", "dash");
    const pair = fc.oneof(
      fc.tuple(line, line),
      line.map((one) => [one, one]),
      // One line inside the other is the hardest to tell apart.
      fc.tuple(line, wraps).map(([inner, around]) => [wrap(inner, around), inner]),
    );
    const property = fc.asyncProperty(pair, shell, fc.boolean(), async (lines, shell, swap) => {
      const harness = new StandIn(box);
      const id = await box.ok(["file", "Ship it?"]);
      const calls = ["reviewer", "skeptic"].map((WHO, index) => ({
        agent: harness.persona(WHO),
        name: WHO,
        ...harness.persona(WHO).call(lines[index].replace("DECISION", id), { shell, env: { ...env, WHO } }),
      }));
      for (const { agent, before } of calls) await Promise.all([agent.start(), before()]);
      if (swap) calls.reverse();
      // What each line says when it runs alone is what its ballot must say.
      const meant = new Map<string, string>();
      for (const { name, run, after } of calls) {
        await run();
        await after();
        meant.set(name, await reasonGiven(lines[name === "reviewer" ? 0 : 1], shell, { ...env, WHO: name }));
      }
      const { ballots } = (await box.ljos(["consensus", id, "--json"])).json;
      for (const { voter, session, why } of ballots) expect([session, why]).toEqual([`S:${voter}`, meant.get(voter)]);
      cast += ballots.length;
      await harness.end();
    });
    const spy = box.path("spy");
    box.write("spy/ljos", `#!/bin/sh\nprintf %s "$6" >"$HOME/why"\n`);
    await box.sh(`chmod +x ${spy}/ljos`);
    async function reasonGiven(line: string, shell: string, variables: object) {
      box.write("why", "");
      await box.run(SHELLS[shell](line), { env: { ...variables, BIN: spy, PATH: `${spy}:${box.bin}` } });
      return box.read("why");
    }
    const numRuns = sized(40, 2000);
    await fc.assert(property, { seed: SEED, numRuns });
    // Refusing everything would also never be wrong.
    expect(cast).toBeGreaterThan(numRuns);
  },
  TIMEOUT,
);
