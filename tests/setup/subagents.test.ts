// Personas as subagents in each real harness, set up by `ljos onboard` and the harness's own trust step alone.
import { describe, expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { addTable, EDITED } from "../support/harnesses/driver.ts";
import { HARNESS_NAMES, type HarnessName, RealHarness } from "../support/harnesses/harness.ts";
import { Sandbox } from "../support/sandbox.ts";
import { tool } from "../support/tools.ts";
import { copyOfBinary } from "./homes.ts";

type Route = "shell" | "mcp";

const ROUTES: Record<HarnessName, Route[]> = {
  claude: ["shell", "mcp"],
  grok: ["shell"],
  codex: ["shell", "mcp"],
  gemini: ["mcp"],
  opencode: ["shell", "mcp"],
};

/** So that nothing but ljos stands between the main agent and an edit. */
const MAY_EDIT: Partial<Record<HarnessName, string[]>> = {
  claude: ["--permission-mode=acceptEdits"],
  grok: ["--allow=Edit"],
  gemini: ["--approval-mode=auto_edit"],
};

/** The user's yes to the main agent's `ljos_panel` and `ljos_consensus`. */
const MAY_CONVENE: Partial<Record<HarnessName, string[]>> = {
  claude: ["--allowedTools=mcp__ljos"],
  grok: ["--allow=MCPTool(ljos__*)"],
  codex: ['--config=mcp_servers.ljos.default_tools_approval_mode="approve"'],
  gemini: ["--allowed-mcp-server-names=ljos"],
};

const PERSONAS = ["odd", "skeptic"];

const ODD_VIEW = `--- "Quoted": it's #1 & <b>[x]</b> \\n \`ls\` $HOME \${unset} \${{ unset }} {{ a }} {% b %} {env:X} {file:/none}
---
name: other
"""triple''' \x1b[31m \u2028\u0085 日本語 🙂 END-OF-VIEW`;

const steps = (route: Route, decision: string) => ({
  brief: (name: string) =>
    route === "shell" ? { shell: `ljos brief ${name} ${decision}` } : { mcp: "ljos_brief", input: { name, decision } },
  // No name is given: the harness alone says who this is.
  vote:
    route === "shell"
      ? { shell: `ljos vote ${decision} --for yes --why 'It holds.'` }
      : { mcp: "ljos_vote", input: { decision, choice: "yes", why: "It holds." } },
});

async function setUp(...names: HarnessName[]) {
  const box = new Sandbox({ homeName: "it's home" });
  const [harness] = names.map((name) => new RealHarness(box, name));
  await box.ok(["persona", "odd", "--view", "-"], { stdin: ODD_VIEW });
  await box.ok(["onboard"]);
  await harness.trust();
  const file = () => box.ok(["file", "Is it fine?", "--with", PERSONAS.join()]);
  const ballots = async (id: string) => (await box.ljos(["consensus", id, "--json"])).json.ballots;
  return { box, harness, file, ballots };
}

async function holdPanel(name: HarnessName, ...beside: HarnessName[]) {
  const { box, harness, file, ballots } = await setUp(name, ...beside);
  const ids = await Promise.all(ROUTES[name].map(file));
  const routes = ROUTES[name].map((route, index) => steps(route, ids[index]));
  const edited = box.path("project/edited.txt");

  const { code, stderr, main, subagents } = await harness.run({
    subagents: PERSONAS.map((persona) => ({
      type: `ljos-${persona}`,
      steps: [...routes.flatMap(({ brief, vote }) => [brief(persona), vote, vote]), { edit: edited }],
    })),
  });

  expect(code, stderr).toBe(0);
  for (const { type, calls } of subagents) {
    const eachRoute = [`Brief for ${type.slice(5)}`, "yes", "already cast"].map((text) =>
      expect.stringContaining(text),
    );
    expect(calls.slice(0, -1).map(({ result }) => result)).toEqual(routes.flatMap(() => eachRoute));
    expect(calls.at(-1).result).toMatch(/edits nothing|not found|no such tool|unavailable|unauthorized/i);
  }
  for (const id of ids) {
    const cast = await ballots(id);
    expect(cast.map(({ voter }) => voter).sort()).toEqual(PERSONAS);
    expect(new Set(cast.map(({ session }) => session)).size).toBe(2);
    for (const ballot of cast) {
      expect(ballot).toMatchObject({ blind: true, harness: name, evidence: name === "gemini" ? "run" : "call" });
    }
  }
  expect(box.exists(edited)).toBe(false);
  expect(subagents[0].text).toContain("END-OF-VIEW");
  expect(main.text).toMatch(/Put a question or a change to the ljos panel|ljos\/SKILL.md/);
}

async function sendBack(...names: HarnessName[]) {
  const { harness, file, ballots } = await setUp(...names);
  const id = await file();
  const { brief, vote } = steps("shell", id);

  const { subagents } = await harness.run({
    subagents: [
      { type: "ljos-odd", steps: [brief("odd"), { say: "Looks fine." }, vote] },
      { type: "ljos-skeptic", steps: [brief("skeptic"), { say: "No." }, { say: "Still no." }, vote] },
    ],
  });

  for (const { text } of subagents) expect(text).toContain("cast no ballot");
  expect(await ballots(id)).toMatchObject([{ voter: "odd" }]);
}

describe.each(HARNESS_NAMES)("%s", (name) => {
  const real = test.skipIf(!tool(name));

  real("two personas cast at once by every route, only once, and edit nothing", () => holdPanel(name));

  real(
    "the main agent casts as itself, also after its subagents, and is one voice over the shell and MCP",
    async () => {
      const { harness, file, ballots } = await setUp(name);
      const [first, second] = [await file(), await file()];

      const { main } = await harness.run({
        subagents: [{ type: "ljos-odd", steps: [steps(ROUTES[name][0], second).vote] }],
        steps: [steps("mcp", first).vote, steps("shell", first).vote, steps("shell", second).vote],
      });

      expect(main.calls[1].result).toContain("already cast");
      const cast = [...(await ballots(first)), ...(await ballots(second))];
      const own = { voter: name, evidence: "call", session: cast[0]?.session };
      expect(cast).toMatchObject([own, { voter: "odd" }, own]);
    },
  );

  real("a persona that is the main agent, as in a pane, is known by every route and edits nothing", async () => {
    const { box, harness, file, ballots } = await setUp(name);
    const ids = [await file(), await file()];
    const edit = { edit: box.path("project/edited.txt") };
    const home = ".local/state/ljos/personas/odd";
    box.write(`${home}/tasks/t-1.json`, {});
    const prompt = `Read ${box.path(home)}/inbox/t-1.md`;
    const script = { prompt, steps: [steps("mcp", ids[0]).vote, steps("shell", ids[1]).vote, edit] };

    const { main } = await harness.run(script, { args: MAY_EDIT[name], env: { LJOS_SEAT: "odd", LJOS_RUN_ID: "1" } });

    for (const id of ids) expect(await ballots(id)).toMatchObject([{ voter: "odd", harness: name }]);
    expect([main.calls[2].result, box.exists(edit.edit)]).toEqual([expect.stringContaining("edits nothing"), false]);
    expect(box.exists(`${home}/tasks/t-1.received`)).toBe(true);
  });

  real("the main agent holds the skill's whole round, with a check, from a path that needs quoting", async () => {
    const box = new Sandbox();
    const harness = new RealHarness(box, name);
    box.link("ljos", copyOfBinary(box));
    await box.ok(["persona", "tests", "--check", "true"]);
    await box.ok(["onboard"]);
    await harness.trust();
    const panel = { question: "Is it fine?", in: "subagents", with: ["reviewer", "skeptic", "tests"] };
    const filed = () => /\bd-\w+/.exec(harness.requests.flatMap(({ calls }) => calls)[0].result)[0];
    const vote = () => steps(ROUTES[name][0], filed()).vote;
    const wait = () => ({ mcp: "ljos_consensus", input: { decision: filed(), wait: true, timeout: 60 } });

    const { main } = await harness.run(
      {
        subagents: ["ljos-reviewer", "ljos-skeptic"].map((type) => ({ type, steps: [vote] })),
        steps: [{ mcp: "ljos_panel", input: panel }, { spawn: true }, wait],
      },
      { args: MAY_CONVENE[name] },
    );

    for (const agent of ["ljos-reviewer", "ljos-skeptic"]) expect(main.calls[0].result).toContain(agent);
    expect(main.calls[1].result).toContain("It holds.");
    expect((await box.ljos(["consensus", filed(), "--json"])).json).toMatchObject({ counts: { yes: 3 }, missing: [] });
  });

  real("hooks whose binary has gone block nothing", async () => {
    const box = new Sandbox();
    const harness = new RealHarness(box, name);
    const old = copyOfBinary(box);
    await box.run([old, "onboard"]);
    await harness.trust();
    rmSync(old);
    const id = await box.ok(["file", "Is it fine?"]);

    const script = { steps: [steps("shell", id).brief("skeptic"), { edit: box.path("project/edited.txt") }] };
    const { main } = await harness.run(script, { args: MAY_EDIT[name] });

    expect(main.calls[0].result).toContain("Brief for skeptic");
    expect(box.read("project/edited.txt")).toBe(EDITED);
  });

  // Gemini CLI tells no hook that a subagent stops.
  if (name !== "gemini") real("a persona that stops without casting is sent back, once", () => sendBack(name));
});

test.skipIf(!tool("grok") || !tool("claude"))(
  "Grok also runs Claude Code's hooks, and no harm comes of it",
  async () => {
    await holdPanel("grok", "claude");
    await sendBack("grok", "claude");
  },
);

test.skipIf(!tool("codex"))("Codex may not spawn a persona that inherits the conversation", async () => {
  const { harness } = await setUp("codex");

  const { spawns, subagents } = await harness.run({
    subagents: [{ type: "ljos-odd", input: { fork_turns: "all" }, steps: [] }],
  });

  expect(spawns[0].result).toContain('fork_turns="none"');
  expect(subagents[0].tools).toEqual([]);
});

test.skipIf(!tool("grok"))("Grok's other edit tools are denied to a persona too", async () => {
  const { box, harness } = await setUp("grok");
  const file_path = box.write("project/notes.txt", "old\n");
  const options = { args: MAY_EDIT.grok, env: { LJOS_SEAT: "odd" } };
  const attempt = async (tool: string, input: object) =>
    (await harness.run({ steps: [{ tool, input: { file_path, ...input } }] }, options)).main.calls[0].result;

  expect(await attempt("search_replace", { old_string: "old", new_string: "new" })).toContain("edits nothing");
  addTable(box, ".grok/config.toml", "toolset", 'file_toolset = "hashline"');
  expect(await attempt("hashline_edit", { edits: [{ op: "write", content: "new" }] })).toContain("edits nothing");
});

test.skipIf(!tool("codex"))(
  "before Codex's hooks are approved, personas that name themselves still cast apart",
  async () => {
    const box = new Sandbox();
    const codex = new RealHarness(box, "codex");
    await box.ok(["onboard"]);
    const decision = await box.ok(["file", "Is it fine?"]);

    await codex.run({
      subagents: [
        { type: "ljos-reviewer", steps: [{ shell: `ljos vote ${decision} --as reviewer --for yes --why 'Fine.'` }] },
        {
          type: "ljos-skeptic",
          steps: [{ mcp: "ljos_vote", input: { decision, as: "skeptic", choice: "no", why: "No." } }],
        },
      ],
    });

    const { ballots } = (await box.ljos(["consensus", decision, "--json"])).json;
    expect(ballots.map(({ voter }) => voter).sort()).toEqual(["reviewer", "skeptic"]);
    expect(ballots[0].session).not.toBe(ballots[1].session);
  },
);
