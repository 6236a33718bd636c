import { expect, test } from "bun:test";
import { version } from "../../package.json";
import { COMMANDS } from "../../src/cli/commands.ts";
import { BINARY, inSession, Sandbox } from "../support/sandbox.ts";

test("every command refuses an unknown flag on stderr, and has help on stdout", async () => {
  const box = new Sandbox();
  for (const name of Object.keys(COMMANDS)) {
    const help = await box.ljos([name, "--help"]);
    expect([name, help.code, help.stdout]).toEqual([name, 0, expect.stringContaining(`  ljos ${name}`)]);
    expect(help.stdout).not.toContain("\x1b");
    if (name === "hook") continue;
    const wrong = await box.ljos([name, "--bogus"]);
    expect([name, wrong.code, wrong.stdout, wrong.stderr]).toEqual([name, 2, "", expect.stringContaining("--bogus")]);
  }
});

test("a mistyped command gets the nearest one, and --version prints the version", async () => {
  const box = new Sandbox();
  expect(await box.ljos(["concensus"])).toMatchObject({ code: 2, stderr: expect.stringContaining("mean consensus?") });
  expect(await box.ok(["--version"])).toBe(version);
});

test("the folder's .env and bunfig.toml are not loaded", async () => {
  const box = new Sandbox();
  box.write("project/.env", "LJOS_SESSION_ID=from-dotenv\nLJOS_PANE_TOOL=nope\n");
  box.write("project/bunfig.toml", 'preload = ["./preload.js"]\n');
  box.write("project/preload.js", 'console.log("preloaded")');
  expect((await box.ljos(["seat", "--json"])).json.session).toBe("user:dev");
});

async function longVerdict(box: Sandbox) {
  const id = await box.ok(["file", "Ship it?"]);
  for (let index = 0; index < 10; index++) {
    await box.ok(["vote", id, "--for", "yes", "--why", "-"], { ...inSession(`s${index}`), stdin: "é".repeat(30_000) });
  }
  return id;
}

test("output arrives whole through a slow pipe, and a closed one ends the command quietly", async () => {
  const box = new Sandbox();
  const id = await longVerdict(box);
  const slow = await box.sh(`ljos consensus ${id} --json | { sleep 0.3; dd bs=997 2>/dev/null; }`);
  expect(slow.json.ballots.map(({ why }) => why.length)).toEqual(Array(10).fill(30_000));
  const closed = await box.sh(`set -o pipefail; ljos consensus ${id} | head -c 2`);
  expect(closed).toEqual({ code: 0, stdout: "d-", stderr: "" });
});

test("a reason cannot drive the terminal, and colour is for a terminal alone", async () => {
  const box = new Sandbox();
  const id = await box.ok(["file", "Ship \x1b[2Jit?"]);
  const why = "a\x1b]0;title\x07b\x9b1m\rc\u202ed";
  await box.ok(["vote", id, "--for", "yes", "--why", why]);
  const piped = await box.ok(["consensus", id], { env: { FORCE_COLOR: "1" } });
  expect(piped).toContain("a\\x1b]0;title\\x07b\\x9b1m\\x0dc\\u202ed");
  expect(piped).not.toContain("\x1b");
  const json = await box.ljos(["consensus", id, "--json"]);
  expect([json.json.ballots[0].why, json.stdout.includes("\x9b")]).toEqual([why, false]);

  const onTerminal = async (env: object) => {
    let screen = "";
    const terminal = {
      data: (_: unknown, bytes: Uint8Array) => (screen += Buffer.from(bytes)),
      exit: () => closed.resolve(),
    };
    const closed = Promise.withResolvers<void>();
    const child = Bun.spawn([BINARY, "consensus", id], { env: { ...box.env, ...env }, terminal });
    await Promise.all([child.exited, closed.promise]);
    child.terminal?.close();
    return screen;
  };
  expect(await onTerminal({})).toContain("\x1b[1myes");
  expect(await onTerminal({})).not.toContain("\x1b[2J");
  expect(await onTerminal({ NO_COLOR: "1" })).not.toContain("\x1b");
});
