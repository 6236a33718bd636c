// Each install runs the real npm in a throwaway home, with Node on the PATH and no Bun.
import { describe, expect, test } from "bun:test";
import { cpSync, existsSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { version } from "../../package.json";
import { ROOT, Sandbox, until } from "../support/sandbox.ts";

const INSTALL_MS = 600_000;
const [node, npm] = [Bun.which("node"), Bun.which("npm")];
if (!npm && process.env.CI) throw new Error("The install tests need npm.");
if (!npm) console.warn("Skipping the install tests: there is no npm.");

/** How this machine reaches its registry. Nothing else of its environment is passed on. */
function network() {
  const kept = Object.entries(process.env).filter(([name]) =>
    /^(https?_proxy|no_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i.test(name),
  );
  const registry = Bun.spawnSync([npm, "config", "get", "registry"]).stdout.toString().trim();
  return { ...Object.fromEntries(kept), npm_config_registry: registry };
}

/** A machine with only Node, and a repository that holds this checkout's files. */
async function machine() {
  const box = new Sandbox({ homeName: "a home" });
  const [source, prefix] = [join(box.root, "source"), box.path("prefix")];
  await box.run(["rm", join(box.bin, "ljos")]);
  box.link("node", node);
  box.link("npm", npm);
  box.link("ln", Bun.which("ln"));
  Object.assign(box.env, network(), { npm_config_prefix: prefix, PATH: `${prefix}/bin:${box.bin}` });
  const listed = Bun.spawnSync(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of listed.stdout.toString().split("\0").filter(Boolean)) {
    if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(source, file));
  }
  for (const args of [["init"], ["add", "."], ["commit", "-m", "ljos"]]) await box.git(args, { cwd: source });
  const run = async (argv: string[], cwd?: string) => {
    const { code, stdout, stderr } = await box.run(argv, { cwd });
    if (code !== 0) throw new Error(`${argv.join(" ")} exited ${code}: ${stderr}`);
    return stdout.trim();
  };
  const pack = async () => join(source, await run(["npm", "pack", "--silent"], source));
  return { box, source, command: `${prefix}/bin/ljos`, run, pack };
}

const isScript = (path: string) => readFileSync(path).subarray(0, 2).toString() === "#!";

/** Holds a panel and sets a harness up. Gives the program that the hooks start. */
async function useInstalled({ box, run }: Awaited<ReturnType<typeof machine>>) {
  expect(await run(["ljos", "--version"])).toBe(version);
  await run(["ljos", "persona", "a", "--check", "echo fine"]);
  await run(["ljos", "persona", "b", "--check", "true"]);
  const verdict = JSON.parse(await run(["ljos", "panel", "Is it installed?", "--with", "a,b", "--json"]));
  expect(verdict).toMatchObject({ state: "decided", choice: "yes", counts: { yes: 2, no: 0 } });

  box.program("claude", "echo 2.1.358");
  await run(["ljos", "onboard", "--harness", "claude"]);
  const [hook] = JSON.parse(box.read(".claude/settings.json")).hooks.PreToolUse[0].hooks;
  return hook.args ? hook.command : await run(["sh", "-c", `set -- ${hook.command}; echo "$1"`]);
}

describe.skipIf(!npm)("npm install --global", () => {
  test(
    "of the packed file makes the command the native binary",
    async () => {
      const on = await machine();
      await on.run(["npm", "install", "--global", await on.pack()]);
      expect(isScript(on.command)).toBe(false);
      expect(realpathSync(await useInstalled(on))).toBe(realpathSync(on.command));
    },
    INSTALL_MS,
  );

  test(
    "of a git URL does too, and again over itself",
    async () => {
      const on = await machine();
      await on.run(["npm", "install", "--global", `git+file://${on.source}`]);
      const hooked = await useInstalled(on);
      expect(isScript(on.command)).toBe(false);

      const manifest = join(on.source, "package.json");
      on.box.write(manifest, { ...JSON.parse(on.box.read(manifest)), version: "99.0.0" });
      await on.box.git(["commit", "-am", "Next"], { cwd: on.source });
      await on.run(["npm", "install", "--global", `git+file://${on.source}`]);
      expect(await on.run([hooked, "--version"])).toBe("99.0.0");
      expect(realpathSync(hooked)).toBe(realpathSync(on.command));
    },
    INSTALL_MS,
  );

  test(
    "without install scripts leaves a launcher that builds once and then gets out of the way",
    async () => {
      const on = await machine();
      const { box, run } = on;
      await run(["npm", "install", "--global", "--ignore-scripts", await on.pack()]);
      expect(isScript(await useInstalled(on))).toBe(false);
      expect(isScript(on.command)).toBe(true);
      expect(await box.run(["ljos", "vote"])).toMatchObject({ code: 2, stderr: expect.not.stringContaining("Build") });

      const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ljos seat --json" } };
      box.write("call.json", { ...call, session_id: "s", agent_id: "x", agent_type: "ljos-a", tool_use_id: "t" });
      const harness = "export CLAUDE_PID=$$; ljos hook --harness claude < ~/call.json >&2; sh -c 'ljos seat --json'; :";
      expect((await box.sh(harness)).json).toMatchObject({ session: "s:x", evidence: "call", persona: "a" });

      const id = await run(["ljos", "file", "Wait?", "--with", "reviewer"]);
      const { child } = box.start(["ljos", "consensus", id, "--wait"]);
      const program = () => run(["ps", "-o", "args=", "-p", String(child.pid)]);
      await until("the launcher to become the binary", async () => (await program()).includes("dist/ljos consensus"));
      child.kill("SIGTERM");
      expect(await child.exited).toBe(143);
    },
    INSTALL_MS,
  );

  test("says why when Bun cannot be fetched", async () => {
    const on = await machine();
    const file = await on.pack();
    const { code, stderr } = await on.box.run(["npm", "install", "--global", "--offline", file]);
    expect(code).not.toBe(0);
    expect(stderr).toContain("npm could not fetch Bun");
    expect(existsSync(on.command)).toBe(false);
  });

  test("and in a checkout, the install script builds nothing", async () => {
    const { source, run } = await machine();
    await run(["npm", "run", "postinstall"], source);
    expect(await run(["git", "status", "--porcelain", "--ignored"], source)).toBe("");
  });
});
