// Each runner's interactive start, on the real program in a real terminal.
import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { HARNESS_NAMES, type HarnessName, otherModel, RealHarness } from "../support/harnesses/harness.ts";
import { ROOT, Sandbox, until } from "../support/sandbox.ts";
import { tool } from "../support/tools.ts";

/** Asks the runner from inside the sandbox, since it looks in the home folder for a conversation to resume. */
async function launchOf(box: Sandbox, name: HarnessName, request: object) {
  const script = `const { pane } = (await import(process.argv[1])).runner;
    const { prompt, ...request } = JSON.parse(process.argv[2]);
    const typed = !pane.takesPrompt(request);
    console.log(JSON.stringify({ typed, ...pane.launch(typed ? request : { ...request, prompt }) }));`;
  const runner = join(ROOT, `src/harnesses/${name}/runner.ts`);
  return (await box.run([process.execPath, "-e", script, runner, JSON.stringify(request)])).json;
}

describe.each(HARNESS_NAMES)("%s in a pane", (name) => {
  test.skipIf(!tool(name) || !tool("tmux"))("starts with a prompt, and resumes only its own conversation", async () => {
    const box = new Sandbox({ homeName: "my (é) home" });
    const harness = new RealHarness(box, name);
    const model = otherModel(name);
    box.link("tmux", tool("tmux"));
    const tmux = (...args: string[]) => box.run([join(box.bin, "tmux"), "-S", join(box.root, "socket"), ...args]);
    box.onRemove(() => tmux("kill-server"));
    await tmux("new-session", "-d", "-x", "120", "-y", "50", "sleep", "600");
    harness.answer(({ prompt }) => [{ say: `answered-${prompt.match(/task-\w+/g)?.at(-1)}` }]);

    /** Opens a pane for one task, and gives the tasks that the model then knew of. */
    async function ask(persona: string, prompt: string, resume: boolean) {
      const home = box.path(`personas/${persona}`);
      box.write(`${home}/inbox/task`, "");
      await harness.trust(home);
      const { argv, typed } = await launchOf(box, name, {
        persona,
        home,
        folders: [],
        model: model.flag,
        resume,
        prompt,
      });
      const opened = await tmux("new-window", "-P", "-F", "#{pane_id} #{pane_pid}", "-c", home, "--", ...argv);
      const [pane, pid] = opened.stdout.trim().split(" ");
      const screen = async () => (await tmux("capture-pane", "-p", "-t", pane)).stdout;
      const shows = (text: string) =>
        until(text, () => Bun.sleep(200).then(async () => (await screen()).includes(text))).catch(async (error) => {
          throw new Error(`${error.message} in:\n${await screen()}`);
        });
      if (typed) {
        await shows("answered-");
        await shows("Type your message");
        await tmux("set-buffer", prompt, ";", "paste-buffer", "-p", "-t", pane);
        await shows(prompt);
        // Gemini CLI takes an Enter that closely follows a paste for part of it, and shows no sign of when that ends.
        await Bun.sleep(1000);
        await tmux("send-keys", "-t", pane, "Enter");
      }
      await shows(`answered-${prompt}`);
      // The answer is on the screen before it is on disk.
      await until("a saved answer", async () => {
        const search = await box.run([join(box.bin, "grep"), "-rqa", `answered-${prompt}`, box.home]);
        return search.code === 0;
      });
      await tmux("kill-pane", "-t", pane);
      await until("the runner's end", async () => !/^[^Z]/.test((await box.sh(`ps -o stat= -p ${pid}`)).stdout));
      return [...new Set(harness.requests.at(-1).text.match(/\btask-(one|two|three)/g))];
    }

    expect(await ask("ada", "task-one", false)).toEqual(["task-one"]);
    expect(await ask("bo", "task-two", true)).toEqual(["task-two"]);
    expect(await ask("ada", "task-three", true)).toEqual(["task-one", "task-three"]);
    expect(harness.requests.at(-1).model).toBe(model.id);
  });
});
