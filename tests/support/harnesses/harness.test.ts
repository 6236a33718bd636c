// Other tests conclude that an edit failed or a call was refused. These show that the same steps work when allowed.
import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { Sandbox } from "../sandbox.ts";
import { tool } from "../tools.ts";
import { addTable, EDITED, editJson } from "./driver.ts";
import { HARNESS_NAMES, type HarnessName, RealHarness } from "./harness.ts";

const server = { command: process.execPath, args: [join(import.meta.dir, "echo-server.ts")] };
const serverTable = `command = "${server.command}"\nargs = ${JSON.stringify(server.args)}`;
const agent = (extra = "") => `---\nname: probe\ndescription: A probe\n${extra}---\nYou are the probe.\n`;

/** Gives the harness the agent `probe` and the MCP server `probe`, and allows the steps below. */
const SET_UP: Record<HarnessName, (box: Sandbox) => void> = {
  claude(box) {
    box.write(".claude/agents/probe.md", agent());
    box.write(".claude/settings.json", { permissions: { allow: ["Bash(echo *)", "Write", "mcp__probe"] } });
    editJson(box, ".claude.json", (state) => Object.assign(state, { mcpServers: { probe: server } }));
  },
  grok(box) {
    box.write(".grok/agents/probe.md", agent());
    addTable(box, ".grok/config.toml", "permission", 'allow = ["Task", "Bash(echo *)", "Edit", "MCPTool(probe__*)"]');
    addTable(box, ".grok/config.toml", "mcp_servers.probe", serverTable);
  },
  codex(box) {
    const definition = 'name = "probe"\ndescription = "A probe"\ndeveloper_instructions = "You are the probe."\n';
    box.write(".codex/agents/probe.toml", definition);
    addTable(box, ".codex/config.toml", "mcp_servers.probe", serverTable);
  },
  gemini(box) {
    box.write(".gemini/agents/probe.md", agent());
    const tools = 'toolName = ["run_shell_command", "write_file", "mcp_probe_echo"]';
    box.write(".gemini/policies/probe.toml", `[[rule]]\n${tools}\ndecision = "allow"\npriority = 100\n`);
    editJson(box, ".gemini/settings.json", (settings) => Object.assign(settings, { mcpServers: { probe: server } }));
  },
  opencode(box) {
    box.write(".config/opencode/agents/probe.md", agent("mode: subagent\n"));
    const mcp = { probe: { type: "local", command: [server.command, ...server.args] } };
    editJson(box, ".config/opencode/opencode.json", (config) => Object.assign(config, { mcp }));
  },
};

describe.each(HARNESS_NAMES)("the scripted model for %s", (name) => {
  test.skipIf(!tool(name))("plays every kind of step, in subagents and in the main agent", async () => {
    const box = new Sandbox();
    const harness = new RealHarness(box, name);
    SET_UP[name](box);
    await harness.trust();
    const notes = box.write("project/notes.txt", "in the notes\n");

    const { code, stderr, main, subagents, spawns } = await harness.run({
      subagents: [
        { type: "probe", steps: [{ shell: "echo from the shell" }, { read: notes }] },
        { type: "probe", steps: [{ mcp: "echo", server: "probe", input: { text: "hello" } }, { say: "my report" }] },
      ],
      steps: [{ edit: box.path("project/new.txt") }],
    });

    expect(code, stderr).toBe(0);
    expect(spawns).toHaveLength(2);
    expect(subagents.map(({ calls }) => calls.map((call) => call.result))).toEqual([
      [expect.stringContaining("from the shell"), expect.stringContaining("in the notes")],
      [expect.stringContaining("echoed hello")],
    ]);
    expect(subagents[0].text).toContain("You are the probe.");
    expect(subagents[0].tools).toContain(subagents[0].calls[0].tool);
    expect(main.text).toContain("my report");
    expect(box.read("project/new.txt")).toBe(EDITED);
  });
});

test.skipIf(!tool("codex"))("Codex runs a hook only once it is reviewed", async () => {
  const box = new Sandbox();
  const codex = new RealHarness(box, "codex");
  const hook = { type: "command", command: `touch ${box.path("fired")}` };
  box.write(".codex/hooks.json", { hooks: { UserPromptSubmit: [{ hooks: [hook] }] } });
  await codex.run({});
  expect(box.exists("fired")).toBe(false);
  await codex.trust();
  await codex.run({});
  expect(box.exists("fired")).toBe(true);
});
