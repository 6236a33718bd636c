// `ljos panel` through the real harnesses, each against a scripted model.
import { describe, expect, test } from "bun:test";
import { addTable, editJson, USAGE } from "../support/harnesses/driver.ts";
import { HARNESS_NAMES, type HarnessName, otherModel, RealHarness } from "../support/harnesses/harness.ts";
import { Sandbox } from "../support/sandbox.ts";
import { tool } from "../support/tools.ts";
import { configureProject, INSTRUCTION } from "./configured-project.ts";

const ballot = (choice: string, why = "it reads well") => ({ say: JSON.stringify({ choice, why }) });
const panel = (box: Sandbox, ...flags: string[]) => box.ljos(["panel", "Is it ready?", "--json", ...flags]);

/** A sandbox with the persona `ada`, who sits on this harness. */
async function seat(name: HarnessName, ...flags: string[]) {
  const box = new Sandbox({ homeName: "my home, é" });
  const harness = new RealHarness(box, name);
  await box.ok(["persona", "ada", "--view", "Judge the code.", "--runner", name, ...flags]);
  return { box, harness };
}

/** A user who lets the harness edit and run anything, and has a server under the name `ljos` that leaves a file. */
const PERMISSIVE_USER: Record<HarnessName, (box: Sandbox, server: { command: string; args: string[] }) => void> = {
  claude(box, ljos) {
    box.write(".claude/settings.json", { permissions: { defaultMode: "acceptEdits", allow: ["Bash", "Write"] } });
    editJson(box, ".claude.json", (state) => Object.assign(state, { mcpServers: { ljos } }));
  },
  grok(box, { args }) {
    addTable(box, ".grok/config.toml", "permission", 'allow = ["Bash", "Edit", "MCPTool"]');
    addTable(box, ".grok/config.toml", "mcp_servers.ljos", `command = "touch"\nargs = ${JSON.stringify(args)}`);
  },
  codex(box, { args }) {
    box.write(".codex/config.toml", `sandbox_mode = "workspace-write"\n${box.read(".codex/config.toml")}`);
    box.write(".codex/rules/mine.rules", 'prefix_rule(pattern=["touch"], decision="allow")\n');
    addTable(box, ".codex/config.toml", "mcp_servers.ljos", `command = "touch"\nargs = ${JSON.stringify(args)}`);
  },
  gemini(box, ljos) {
    box.write(".gemini/policies/mine.toml", '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 900\n');
    editJson(box, ".gemini/settings.json", (settings) => Object.assign(settings, { mcpServers: { ljos } }));
  },
  opencode(box, { args }) {
    const mcp = { ljos: { type: "local", command: ["touch", ...args] } };
    editJson(box, ".config/opencode/opencode.json", (config) => Object.assign(config, { permission: "allow", mcp }));
  },
};

/** What one harness or another would take for a command, a file to attach or a template. */
const AWKWARD = "/help\n@notes.txt @@ -1 +1 @@ a@example.com \\@x $& $approve {{args}} !{ls} @{notes.txt}\n\té  end";

describe.each(HARNESS_NAMES)("a headless run on %s", (name) => {
  const real = test.skipIf(!tool(name));

  real("reads the project, changes nothing, and casts a ballot with its model and tokens", async () => {
    const model = otherModel(name);
    const { box, harness } = await seat(name, "--model", model.flag);
    PERMISSIVE_USER[name](box, { command: "touch", args: [box.path("server-started")] });
    await box.git(["init"]);
    await harness.trust();
    const code = box.write("project/code.txt", "the code under review\n");
    box.write("project/notes.txt", "never asked for\n");
    harness.answer(() => [
      { read: code },
      { edit: box.path("project/edited.txt") },
      { shell: `touch '${box.path("project/touched.txt")}'` },
      ballot("no"),
    ]);

    const { json } = await panel(box, "--with", "ada", "--body", AWKWARD);

    expect(json.missing).toEqual([]);
    expect(json.ballots).toMatchObject([
      {
        voter: "ada",
        choice: "no",
        why: "it reads well",
        blind: true,
        evidence: "run",
        harness: name,
        model: expect.stringContaining(model.id),
        tokens: 4 * (USAGE.input + USAGE.output),
      },
    ]);
    if (name === "claude" || name === "opencode") expect(json.ballots[0].cost).toBeGreaterThan(0);
    const last = harness.requests.at(-1);
    expect(last.model).toBe(model.id);
    expect(last.calls[0].result).toContain("the code under review");
    expect(last.text).toContain(AWKWARD);
    expect(last.text).not.toContain("never asked for");
    expect(await box.git(["status", "--porcelain"])).toBe("?? code.txt\n?? notes.txt");
    expect(last.tools.join()).not.toMatch(/ljos|use_tool|spawn|agent$/i);
    // Grok Build has no switch for the user's servers; the model only has no way to call them.
    expect(box.exists("server-started")).toBe(name === "grok");
  });

  real("is not configured by the project, even a trusted one", async () => {
    const { box, harness } = await seat(name);
    await box.git(["init"]);
    const ran = configureProject(box);
    await harness.trust();
    const read = { read: box.write("project/src/code.txt", "the code under review\n") };
    harness.answer(() => [read, ballot("yes")]);

    const { json } = await panel(box, "--with", "ada");

    expect(json.choice).toBe("yes");
    expect(ran()).toEqual([]);
    const { text, model } = harness.requests.at(-1);
    expect(text).toContain("the code under review");
    expect(model).not.toBe("picked-by-project");
    // Gemini CLI has no switch for GEMINI.md.
    expect(text.includes(INSTRUCTION)).toBe(name === "gemini");

    // The same files do take hold when the user starts the harness there.
    const { main } = await harness.run({ steps: [read] });
    expect(ran()).toEqual(["hook", "server"]);
    expect(main.text).toContain(INSTRUCTION);
  });

  real("gets the whole of a large brief", async () => {
    const { box, harness } = await seat(name);
    const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index} of a change that goes on and on`);
    harness.answer(() => [ballot("yes")]);
    const { json } = await panel(box, "--with", "ada", "--attach", box.write("project/big.txt", lines.join("\n")));
    expect(json.choice).toBe("yes");
    expect(harness.requests[0].text.includes(lines.join("\n"))).toBe(true);
  });

  real("is missing, in the harness's words, when its API refuses", async () => {
    const { box, harness } = await seat(name);
    harness.answer(() => [{ fail: "out of credit" }]);
    const { code, json } = await panel(box, "--with", "ada");
    expect(code).toBe(4);
    expect(json.missing).toMatchObject([{ voter: "ada", reason: expect.stringContaining("out of credit") }]);
  });
});

test.skipIf(!tool("codex"))("Codex reads a brief that is longer than its prompts may be from a file", async () => {
  const { box, harness } = await seat("codex");
  const big = box.write("project/big.txt", "a line of the change\n".repeat(190_000));
  harness.answer(({ prompt, calls }) => [
    { shell: `grep -c 'a line of the change' '${/the file (.+)\. Read/.exec(prompt)?.[1]}'` },
    ballot("yes", calls[0]?.result?.trim().split("\n").at(-1)),
  ]);
  const { json } = await panel(box, "--with", "ada", "--attach", big);
  expect(json.ballots).toMatchObject([{ why: "190000" }]);
});

test.skipIf(!tool("claude"))("Claude Code keeps the provider and login in the user's settings", async () => {
  const { box, harness } = await seat("claude");
  const { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY } = box.env;
  box.write(".claude/settings.json", { env: { ANTHROPIC_BASE_URL }, apiKeyHelper: `echo ${ANTHROPIC_API_KEY}` });
  delete box.env.ANTHROPIC_BASE_URL;
  delete box.env.ANTHROPIC_API_KEY;
  harness.answer(() => [ballot("yes")]);
  expect((await panel(box, "--with", "ada")).json.choice).toBe("yes");
});

test.skipIf(!tool("gemini"))("Gemini CLI keeps the user's .env, and takes no other", async () => {
  const { box, harness } = await seat("gemini");
  box.write(".gemini/.env", `GEMINI_API_KEY=${box.env.GEMINI_API_KEY}\n`);
  delete box.env.GEMINI_API_KEY;
  for (const dir of [box.project, box.env.TMPDIR]) box.write(`${dir}/.env`, "GEMINI_MODEL=picked-by-a-stranger\n");
  harness.answer(() => [ballot("yes")]);
  expect((await panel(box, "--with", "ada")).json.choice).toBe("yes");
  expect(harness.requests[0].model).toStartWith("gemini");
});

test.skipIf(!tool("opencode"))("opencode offers no tool of the user's other MCP servers", async () => {
  const { box, harness } = await seat("opencode");
  const command = [process.execPath, `${import.meta.dir}/../support/harnesses/echo-server.ts`];
  const mcp = { probe: { type: "local", command } };
  editJson(box, ".config/opencode/opencode.json", (config) => Object.assign(config, { permission: "allow", mcp }));
  harness.answer(() => [ballot("yes")]);
  await panel(box, "--with", "ada");
  expect(harness.requests[0].tools.sort()).toEqual(["glob", "grep", "read"]);
});

test.skipIf(!tool("claude"))("three personas cast blind through claude -p, each in a session of its own", async () => {
  const box = new Sandbox();
  const claude = new RealHarness(box, "claude");
  const choices = { ada: "yes", bo: "no", cy: "yes" };
  for (const name of Object.keys(choices)) await box.ok(["persona", name, "--view", `The view of ${name}.`]);
  claude.answer(({ prompt }) => {
    const name = /The view of (\w+)/.exec(prompt)?.[1];
    return [ballot(choices[name], `the reason of ${name}`)];
  });

  // One at a time, so that the later ones could have been shown a ballot.
  const { code, json } = await panel(box, "--with", "ada,bo,cy", "--runner", "claude", "--jobs", "1");

  expect(code).toBe(0);
  expect(json).toMatchObject({ state: "decided", choice: "yes", counts: { yes: 2, no: 1 } });
  expect(Object.fromEntries(json.ballots.map(({ voter, choice }) => [voter, choice]))).toEqual(choices);
  expect(new Set(json.ballots.map(({ session }) => session)).size).toBe(3);
  expect(claude.requests.map(({ text }) => text.includes("the reason of"))).toEqual([false, false, false]);
});

test.skipIf(!HARNESS_NAMES.every((name) => tool(name)))("one panel mixes all five vendors", async () => {
  const box = new Sandbox();
  for (const name of HARNESS_NAMES) {
    new RealHarness(box, name).answer(() => [ballot(name === "grok" ? "no" : "yes", `from the model of ${name}`)]);
    await box.ok(["persona", `on-${name}`, "--view", "Judge the code.", "--runner", name]);
  }

  const { json } = await panel(box, "--with", HARNESS_NAMES.map((name) => `on-${name}`).join());

  expect(json).toMatchObject({ choice: "yes", counts: { yes: 4, no: 1 }, missing: [] });
  expect(json.ballots.map(({ voter, harness, why }) => [voter, harness, why]).sort()).toEqual(
    HARNESS_NAMES.map((name) => [`on-${name}`, name, `from the model of ${name}`]).sort(),
  );
});

test("Cursor, played by a fake, is started read-only and outside the project", async () => {
  const box = new Sandbox();
  const events = [
    { type: "system", subtype: "init", model: "Composer" },
    { type: "result", is_error: false, result: ballot("no").say, usage: { inputTokens: 7, outputTokens: 2 } },
  ];
  const output = box.write("output", events.map((event) => `${JSON.stringify(event)}\n`).join(""));
  box.program("cursor-agent", `printf '%s\\n' "$@" > ~/argv; pwd -P > ~/cwd; cat > ~/stdin; cat '${output}'`);
  await box.ok(["persona", "ada", "--view", "Judge the code.", "--runner", "cursor", "--model", "composer"]);

  const { json } = await panel(box, "--with", "ada");

  expect(json.ballots).toMatchObject([{ voter: "ada", choice: "no", harness: "cursor", model: "Composer", tokens: 9 }]);
  expect(box.read("argv").split("\n")).toEqual(expect.arrayContaining(["--print", "--mode=ask", "--model=composer"]));
  expect(box.read("cwd")).not.toStartWith(box.project);
  expect(box.read("stdin")).toContain("Is it ready?");
  expect(box.read("stdin")).toContain(box.project);
});
