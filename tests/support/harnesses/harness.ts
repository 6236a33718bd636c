// A real harness in a sandbox, talking to a scripted model. Several can share one sandbox.
//
//   test.skipIf(!tool("codex"))("…", async () => {
//     const box = new Sandbox();
//     const codex = new RealHarness(box, "codex");
//     await box.ok(["onboard", "--harness", "codex"]);
//     await codex.trust();
//     const { subagents } = await codex.run({ subagents: [{ type: "ljos-skeptic", steps: [{ shell: "ljos seat" }] }] });
//   });
import { join } from "node:path";
import type { Options, Sandbox } from "../sandbox.ts";
import { tool } from "../tools.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import type { Driver, Step } from "./driver.ts";
import { gemini } from "./gemini.ts";
import { grok } from "./grok.ts";
import { type Conversation, type Move, startModel, toMove } from "./model.ts";
import { opencode } from "./opencode.ts";
import { play, type Script } from "./script.ts";

const DRIVERS = { claude, grok, codex, gemini, opencode };

export type HarnessName = keyof typeof DRIVERS;
export const HARNESS_NAMES = Object.keys(DRIVERS) as HarnessName[];

/** A model other than the default, as each harness names it and as its API is then asked for it. */
export function otherModel(name: HarnessName) {
  const id = name === "codex" ? "gpt-6-sol" : "other";
  return { flag: name === "opencode" ? `mock/${id}` : id, id };
}

export class RealHarness {
  /** Every request for a turn of a conversation, oldest first. */
  readonly requests: Conversation[] = [];
  private readonly driver: Driver;
  private script?: (conversation: Conversation) => Move;
  private choose: (conversation: Conversation) => Step[] = () => [];

  /** Puts the harness on the sandbox's PATH and its variables in the sandbox's environment. */
  constructor(
    private readonly box: Sandbox,
    readonly name: HarnessName,
  ) {
    const program = tool(name);
    if (!program) throw new Error(`${name} is not installed: guard the test with skipIf(!tool("${name}"))`);
    this.driver = DRIVERS[name];
    const url = startModel(box, this.driver, (conversation) => this.next(conversation));
    box.link(name, program);
    // A request for any other host comes to the model's server too, which turns it down.
    Object.assign(box.env, { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1", TERM: "xterm-256color" });
    this.driver.prepare(box, url);
  }

  /** The harness's own trust step, for a folder and for the hooks now in place. Call it after `ljos onboard`. */
  async trust(dir = this.box.project) {
    this.driver.trustFolder(this.box, dir);
    await this.driver.reviewHooks?.(this.box);
  }

  /** Runs the main agent once, with default permissions: a call that would prompt is denied. */
  async run(script: Script, { args = [], ...options }: Options & { args?: string[] } = {}) {
    const { prompt, next, ...agents } = play(script, this.driver.tools);
    this.script = next;
    const argv = [join(this.box.bin, this.name), ...this.driver.args(prompt), ...args];
    const { code, stdout, stderr } = await this.box.run(argv, options);
    this.script = undefined;
    return { code, stdout, stderr, ...agents };
  }

  /**
   * Scripts the runs and panes that ljos starts. `choose` gives all the steps that answer the latest prompt. It is
   * asked again before each one, so a later step can use the results in `calls`. After the last, the model says "done".
   */
  answer(choose: (conversation: Conversation) => Step[]) {
    this.choose = choose;
  }

  private next(conversation: Conversation) {
    this.requests.push(conversation);
    if (this.script) return this.script(conversation);
    const step = this.choose(conversation)[conversation.calls.length] ?? { say: "done" };
    return toMove(step, this.driver.tools, conversation.tools);
  }
}
