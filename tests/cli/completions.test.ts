import { describe, expect, test } from "bun:test";
import { inSession, Sandbox, until } from "../support/sandbox.ts";
import { tool } from "../support/tools.ts";

const TITLE = "Ship: $(touch ran) `touch ran`; (touch ran) \x1b]0;owned\x07 it's 100%";
const OPTION = "wait: $(touch ran) `touch ran` it's";

const SHELLS = {
  bash: { argv: ["--norc", "--noprofile"], setUp: 'eval "$(ljos completions bash)"' },
  zsh: { argv: ["-f"], setUp: 'autoload -U compinit; compinit -u; eval "$(ljos completions zsh)"' },
  fish: { argv: ["--no-config"], setUp: "set fish_autosuggestion_enabled 0; ljos completions fish | source" },
};
const tmux = tool("tmux");

async function withDecision() {
  const box = new Sandbox();
  await box.ok(["persona", "dba", "--view", "Locks and indexes.", "--about", "sql"]);
  const id = await box.ok(["file", TITLE, "--options", `ship,${OPTION}`]);
  await box.ok(["vote", id, "--for", "ship", "--why", "MARKER"], inSession("first"));
  return { box, id };
}

/** A real interactive shell in a private tmux. */
async function openShell(box: Sandbox, name: keyof typeof SHELLS) {
  const run = (...args: string[]) => box.run([tmux, "-S", `${box.root}/tmux`, "-f", "/dev/null", ...args]);
  box.onRemove(() => run("kill-server"));
  await run("new-session", "-d", "-x", "200", "-y", "50", tool(name), ...SHELLS[name].argv);
  const screen = async () => (await run("capture-pane", "-p", "-J")).stdout;
  const type = (keys: string) => run("send-keys", "-l", keys);
  await until("a prompt", async () => (await screen()).trim());
  box.program("keep", `printf '%s\\n' "$@" > "$HOME/words.tmp"; mv "$HOME/words.tmp" "$HOME/words"`);
  const enter = async (keys: string) => {
    await type(keys);
    await until(`the shell to run ${keys}`, () => box.exists("words"));
    const words = box.read("words").trimEnd().split("\n");
    await box.run(["rm", box.path("words")]);
    return words;
  };
  await enter(`${SHELLS[name].setUp}; keep\r`);
  /** Types a line with its tabs, and gives the words that the shell then makes of it. */
  const completed = async (line: string) => (await enter(`ljos ${line}\x01keep \r`)).slice(1);
  return { screen, type, completed };
}

for (const name of Object.keys(SHELLS) as (keyof typeof SHELLS)[]) {
  describe.skipIf(!tmux || !tool(name))(name, () => {
    test("completes commands, flags, personas, decisions, options and files", async () => {
      const { box, id } = await withDecision();
      box.write("project/design notes.md", "");
      const { completed } = await openShell(box, name);
      const cases: [string, string[]][] = [
        ["cons\t", ["consensus"]],
        ["consensus \t", ["consensus", id]],
        ["brief db\td-\t", ["brief", "dba", id]],
        [`vote ${id} --conf\t`, ["vote", id, "--confidence"]],
        [`vote ${id} --why 'a b' --as sk\t`, ["vote", id, "--why", "a b", "--as", "skeptic"]],
        [`vote ${id} --for=sh\t`, ["vote", id, "--for=ship"]],
        [`vote ${id} --for w\t`, ["vote", id, "--for", OPTION]],
        ["file x --with dba,sk\t", ["file", "x", "--with", "dba,skeptic"]],
        ["file x --attach des\t", ["file", "x", "--attach", "design notes.md"]],
        ["file x --body des\t", ["file", "x", "--body", "des"]],
        ["persona dba --runner cod\t", ["persona", "dba", "--runner", "codex"]],
        ["completions z\t", ["completions", "zsh"]],
        ["vote d-none --for s\t", ["vote", "d-none", "--for", "s"]],
      ];
      for (const [line, words] of cases) expect(await completed(line)).toEqual(words);
      expect(box.exists("project/ran")).toBe(false);
    });

    test("lists decisions with their titles, as text", async () => {
      const { box, id } = await withDecision();
      const other = await box.ok(["file", "Which queue?"]);
      const { screen, type } = await openShell(box, name);
      await type("ljos consensus d-\t\t\t");
      await until("the list", async () => (await screen()).includes("Which queue?"));
      expect(await screen()).toMatch(new RegExp(`${id}.*Ship: \\$\\(touch ran\\) \`touch ran\``));
      expect(await screen()).toContain(other);
      expect(box.exists("project/ran")).toBe(false);
    });
  });
}

test("completing shows no ballot and is not a look", async () => {
  const { box, id } = await withDecision();
  const ask = (...words: string[]) =>
    box.ok(["completions", "fish", ...words.map((word) => `--word=${word}`)], inSession("second"));
  expect(await ask("vote", id, "--for", "")).toBe(`ship\t\n${OPTION}`);
  expect(await ask("consensus", "")).not.toContain("MARKER");
  await box.ok(["vote", id, "--for", "ship", "--why", "Fine."], inSession("second"));
  expect((await box.ljos(["consensus", id, "--json"])).json.counts.ship).toBe(2);
});

test("an unknown shell is refused with the known ones", async () => {
  const { code, stderr } = await new Sandbox().ljos(["completions", "csh"]);
  expect(code).toBe(2);
  expect(stderr).toContain("bash, zsh or fish");
});
