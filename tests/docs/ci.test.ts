// The workflows of docs/ci.md: linted, and their steps run as GitHub would run them, each job in a home of its own.
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { Team } from "../exchange/team.ts";
import { ROOT, Sandbox } from "../support/sandbox.ts";
import { tool } from "../support/tools.ts";

const actionlint = tool("actionlint");
const page = readFileSync(`${ROOT}/docs/ci.md`, "utf8");
const workflows = [...page.matchAll(/^```yaml\n(.*?)^```/gms)].map(([, text]) => text);
const [single, matrix] = workflows.map((text) => parse(text).jobs);

test.skipIf(!actionlint)("actionlint passes both workflows, and would catch a mistake", async () => {
  const box = new Sandbox();
  const lint = (stdin: string) => box.run([actionlint, "-"], { stdin });
  expect(workflows).toHaveLength(2);
  for (const text of workflows) {
    expect(await lint(text)).toMatchObject({ code: 0, stdout: "" });
    expect((await lint(text.replaceAll("steps.file.", "steps.filed."))).code).toBe(1);
  }
});

/** It holds a change that calls eval. `FATE` makes it crash, or kill its ljos. */
const REVIEWER = `brief=$(cat)
case $FATE in crash) echo "no credit left" >&2; exit 3 ;; kill) kill -9 $PPID; exit ;; esac
case $brief in *"+eval("*) choice=hold ;; *"+parse("*) choice=ship ;; *) exit 1 ;; esac
echo "{\\"choice\\": \\"$choice\\", \\"why\\": \\"$LJOS_SEAT read the diff.\\"}"`;

async function pullRequest(line: string) {
  const team = await Team.create();
  await team.host.git(["checkout", "-b", "change"]);
  await team.commit("input.js", `${line}\n`);
  return team;
}

async function runJob(team: Team, { steps }, given: Record<string, string> = {}, fate = "") {
  const depth = steps[0].with?.["fetch-depth"] === 0 ? [] : ["--depth=1"];
  const box = await team.clone("--branch=change", ...depth);
  await box.git(["checkout", "--detach"]);
  box.program("reviewer", REVIEWER);
  box.program("gh", 'echo "$1 $2 $3" > ~/comment; cat "$5" >> ~/comment');
  box.write(".config/ljos/harnesses.toml", '[[harness]]\nname = "claude"\nheadless = ["reviewer"]\n');
  const files = { GITHUB_OUTPUT: box.write("output", ""), GITHUB_STEP_SUMMARY: box.write("summary", "") };
  const output = (name: string) => new RegExp(`^${name}=(.*)$`, "m").exec(box.read("output"))?.[1];
  const evaluate = (value: string) => {
    const expression = /^\$\{\{ (.*) \}\}$/.exec(value)?.[1] ?? "";
    if (/^(secrets|github)\./.test(expression)) return "7";
    return given[expression] ?? output(expression.replace("steps.file.outputs.", ""));
  };
  let code = 0;
  let log = "";
  for (const step of steps) {
    if (!step.run || step.name === "Install" || (code !== 0 && !step.if?.startsWith("always()"))) continue;
    const env = Object.fromEntries(Object.entries<string>(step.env ?? {}).map(([key, text]) => [key, evaluate(text)]));
    const options = { env: { ...env, ...files, GITHUB_BASE_REF: "main", FATE: fate } };
    const result = await box.run(["bash", "-e", "-c", step.run], options);
    code ||= result.code;
    log += result.stdout + result.stderr;
  }
  return { box, code, log, output };
}

test.each([
  ["parse(text)", 0, "ship"],
  ["eval(text)", 5, "hold"],
])("one job on a change to %s exits %i, and publishes either way", async (line, exit, choice) => {
  const team = await pullRequest(line);
  const { box, code, log, output } = await runJob(team, single.panel);
  expect(code, log).toBe(exit);
  expect(box.read("comment")).toMatch(/^pr comment 7\n.*skeptic read the diff/s);
  const developer = await team.clone();
  await developer.ok(["sync"]);
  expect((await developer.ljos(["consensus", output("id"), "--json"])).json.counts[choice]).toBe(3);
});

async function fileMatrix(line: string) {
  const team = await pullRequest(line);
  const filing = await runJob(team, matrix.file);
  expect(filing.code, filing.log).toBe(0);
  const { id, roster } = JSON.parse(filing.output("filed"));
  const given = { "fromJSON(needs.file.outputs.filed).id": id };
  return {
    roster: roster as string[],
    cast: (persona: string, fate = "") => runJob(team, matrix.cast, { ...given, "matrix.persona": persona }, fate),
    gate: () => runJob(team, matrix.gate, given),
  };
}

test.each([
  ["parse(text)", 0],
  ["eval(text)", 5],
])("the matrix on a change to %s exits %i", async (line, exit) => {
  const { roster, cast, gate } = await fileMatrix(line);
  expect(roster).toHaveLength(3);
  for (const { code, log } of await Promise.all(roster.map((persona) => cast(persona)))) expect(code, log).toBe(0);
  const { box, code, log } = await gate();
  expect(code, log).toBe(exit);
  for (const persona of roster) expect(box.read("summary")).toContain(`${persona} read the diff`);
});

test("with most jobs crashed the gate fails and says why, and passes once they have run again", async () => {
  const { cast, gate } = await fileMatrix("parse(text)");
  await Promise.all([cast("reviewer"), cast("skeptic", "crash"), cast("maintainer", "kill")]);
  const failed = await gate();
  expect(failed.code, failed.log).toBe(4);
  expect(failed.log).toMatch(/skeptic.*no credit left/);
  expect(failed.log).toMatch(/maintainer.*has not cast/);
  await cast("skeptic");
  expect((await gate()).code).toBe(4);
  await cast("maintainer");
  expect((await gate()).code).toBe(0);
});
