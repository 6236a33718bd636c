// A sandbox with a private tmux, and a stand-in agent as the harness `agent`.
import { join } from "node:path";
import { shellQuote } from "../../../src/system/text.ts";
import { type Options, Sandbox, until } from "../../support/sandbox.ts";
import { tool } from "../../support/tools.ts";

export const noTmux = !tool("tmux");

const bunRuns = (file: string) => `exec ${shellQuote(process.execPath)} ${shellQuote(join(import.meta.dir, file))}`;

export class PaneBox extends Sandbox {
  constructor(options?: { homeName?: string }) {
    super(options);
    this.link("tmux", tool("tmux"));
    this.standIn("agent");
    this.tables("");
    this.onRemove(async () => {
      await this.ljos(["panes", "close", "--all"]);
      await Promise.all([this.tmux("kill-server"), this.tmux("-L", "herdr", "kill-server")]);
    });
  }

  /** Puts the stand-in on the PATH under a name. As `claude`, it is a built-in harness. */
  standIn(name: string, ...flags: string[]) {
    this.program(name, `${bunRuns("stand-in.ts")} ${flags.join(" ")} "$@"`);
  }

  fakeHerdr(settings: object = {}) {
    this.program("herdr", `${bunRuns("fake-herdr.ts")} "$@"`);
    this.write("herdr.json", settings);
  }

  /** Writes harnesses.toml: these tables, and the stand-in's. */
  tables(toml: string) {
    const agent = '[[harness]]\nname = "agent"\nstart = ["agent"]\nresume = ["agent", "--continue"]\n';
    this.write(".config/ljos/harnesses.toml", `${toml}\n${agent}`);
  }

  tmux(...args: string[]) {
    return this.run([join(this.bin, "tmux"), "-u", ...args]);
  }

  /** `ljos ask --json`, with the stand-in unless the flags name a runner. */
  ask(persona: string, text: string, flags: string[] = [], options?: Options) {
    const runner = flags.includes("--runner") ? [] : ["--runner", "agent"];
    return this.ljos(["ask", persona, text, "--json", ...runner, ...flags], options);
  }

  async replyTo(persona: string, text: string, flags: string[] = [], options?: Options) {
    const { json } = await this.ask(persona, text, ["--timeout", "100", ...flags], options);
    if (json.reply === null) throw new Error(`${json.detail}\n${json.tool && (await this.screenOf(persona))}`);
    return json.reply as string;
  }

  async pane(persona: string) {
    const { json } = await this.ljos(["panes", "--json"]);
    return json.find((pane) => pane.persona === persona);
  }

  async states(persona: string) {
    return (await this.pane(persona)).tasks.map(({ state }) => state);
  }

  homeOf(persona: string) {
    return this.path(`.local/state/ljos/personas/${persona}`);
  }

  paneId(persona: string): string {
    return JSON.parse(this.read(`${this.homeOf(persona)}/pane.json`)).ids.pane;
  }

  async screenOf(persona: string) {
    return (await this.tmux("capture-pane", "-p", "-t", this.paneId(persona))).stdout;
  }

  shows(persona: string, text: string) {
    return until(`"${text}" in ${persona}'s pane`, async () => (await this.screenOf(persona)).includes(text));
  }

  async windows() {
    const { stdout } = await this.tmux("list-windows", "-t", "=ljos-personas", "-F", "#{window_name}");
    return stdout.split("\n").filter(Boolean).sort();
  }

  /** What a persona's stand-in has logged. */
  logged(persona: string, log: "starts" | "keys" | "lines" | "approved") {
    return this.entries(`${this.homeOf(persona)}/${log}.jsonl`);
  }

  entries(path: string) {
    const lines = this.exists(path) ? this.read(path).split("\n").slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line));
  }

  /** Ends a persona's stand-in, as a crash would. */
  async killRunner(persona: string) {
    process.kill(this.logged(persona, "starts").at(-1).pid, "SIGKILL");
    await until("the runner's end", async () => !(await this.pane(persona)).alive);
  }
}

export function isAlive(pid: number) {
  return /^[^Z]/.test(Bun.spawnSync(["ps", "-o", "stat=", "-p", String(pid)]).stdout.toString());
}

/** A table that drives tmux by names, as any other tool would be driven. Keys given as null are left out. */
export function tmuxTable(name: string, keys: Record<string, unknown> = {}) {
  const table = {
    name,
    detect: ["tmux", "-V"],
    open: ["tmux", "new-session", "-d", "-s", "{label}", "--", "sh", "{script}"],
    prompt: [
      ["tmux", "send-keys", "-t", "={label}:", "-l", "{line}"],
      ["tmux", "send-keys", "-t", "={label}:", "Enter"],
    ],
    alive: ["tmux", "has-session", "-t", "={label}"],
    ready: ["sh", "-c", "test -s starts.jsonl && tmux capture-pane -p -t =$0: | grep -q .", "{label}"],
    ...keys,
  };
  const lines = Object.entries(table).flatMap(([key, value]) =>
    value === null ? [] : `${key} = ${JSON.stringify(value)}`,
  );
  return `[[tool]]\n${lines.join("\n")}\n`;
}
