// A stand-in for Claude Code that lets a test choose the order of hooks and commands. The processes are real: a
// harness, hooks under `sh -c`, and each line under a shell of its own. The payloads are captured ones.
import { readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../src/system/text.ts";
import { type Result, ROOT, type Sandbox, toResult } from "./sandbox.ts";

type Env = Record<string, string | undefined>;

export function payload(name: string, changes: object = {}) {
  return { ...JSON.parse(readFileSync(join(ROOT, "tests/fixtures/payloads", `${name}.json`), "utf8")), ...changes };
}

/** How a line is run: as Claude Code wraps it, or bare, where the shell may become the line's last command. */
export const SHELLS = {
  wrapped: (line: string) => ["bash", "-c", `true && eval ${shellQuote(line)} </dev/null && pwd -P >/dev/null`],
  bash: (line: string) => ["bash", "-c", line],
  dash: (line: string) => ["dash", "-c", line],
};

export interface RunOptions {
  env?: Env;
  shell?: keyof typeof SHELLS;
}

let calls = 0;

export class StandIn {
  private readonly child: Bun.Subprocess;
  private readonly waiting = new Map<number, (result: Result) => void>();
  private next = 0;
  readonly main = new Agent(this, {});

  constructor(
    box: Sandbox,
    readonly session = "S",
  ) {
    this.child = Bun.spawn([process.execPath, join(import.meta.dir, "stand-in-process.ts")], {
      cwd: box.project,
      env: box.env,
      ipc: ({ id, code, stdout, stderr }) => this.waiting.get(id)?.(toResult(code, stdout, stderr)),
    });
    box.onRemove(() => this.end());
  }

  get pid() {
    return this.child.pid;
  }

  /** A subagent of the type `ljos-PERSONA`. */
  persona(name: string, id = name) {
    return new Agent(this, { agent_id: id, agent_type: `ljos-${name}` });
  }

  subagent(id: string, type?: string) {
    return new Agent(this, { agent_id: id, agent_type: type });
  }

  spawn(argv: string[], env: Env = {}, stdin?: string) {
    const all = { CLAUDE_CODE_SESSION_ID: this.session, CLAUDE_PID: String(this.pid), ...env };
    const id = this.next++;
    // A variable that is to be absent is removed by `env`, since the message cannot carry `undefined`.
    const unset = Object.keys(env).flatMap((name) => (env[name] === undefined ? ["-u", name] : []));
    this.child.send({ id, argv: unset.length > 0 ? ["env", ...unset, ...argv] : argv, env: all, stdin });
    return new Promise<Result>((resolve) => this.waiting.set(id, resolve));
  }

  async hook(input: object | string, env?: Env) {
    const result = await this.spawn(
      ["sh", "-c", "ljos hook; exit"],
      env,
      typeof input === "string" ? input : JSON.stringify(input),
    );
    if (result.code !== 0 || result.stderr) throw new Error(`the hook exited ${result.code}: ${result.stderr}`);
    return result;
  }

  /** Runs a line for which no hook fired. */
  run(line: string, { env, shell = "wrapped" }: RunOptions = {}) {
    return this.spawn(SHELLS[shell](line), env);
  }

  async end() {
    this.child.kill("SIGKILL");
    await this.child.exited;
  }
}

export class Agent {
  constructor(
    private readonly harness: StandIn,
    private readonly ids: { agent_id?: string; agent_type?: string },
  ) {}

  get session() {
    return [this.harness.session, this.ids.agent_id].filter(Boolean).join(":");
  }

  event(name: string, changes: object = {}) {
    const own = { session_id: this.harness.session, agent_id: undefined, agent_type: undefined, ...this.ids };
    return this.harness.hook(payload(`claude/${name}`, { ...own, ...changes }));
  }

  start() {
    return this.event("SubagentStart.subagent");
  }

  stop(changes: object = {}) {
    return this.event("SubagentStop.subagent", changes);
  }

  /** One tool call, whose three steps the test takes when it likes. */
  call(line: string, options?: RunOptions) {
    const fields = { tool_use_id: `toolu_${++calls}`, tool_input: { command: line } };
    return {
      before: () => this.event("PreToolUse.Bash.subagent", fields),
      run: () => this.harness.run(line, options),
      after: (name = "PostToolUse.Bash.subagent") => this.event(name, fields),
    };
  }

  async run(line: string, options?: RunOptions) {
    const call = this.call(line, options);
    await call.before();
    const result = await call.run();
    await call.after();
    return result;
  }
}

export function runtimeFiles(box: Sandbox) {
  const entries = readdirSync(box.env.XDG_RUNTIME_DIR, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

export const records = (box: Sandbox) => runtimeFiles(box).filter((path) => path.endsWith(".json"));

/** Makes every record and mark as old as that. */
export function age(box: Sandbox, seconds: number) {
  const then = new Date(Date.now() - seconds * 1000);
  for (const path of runtimeFiles(box)) utimesSync(path, then, then);
}

/** Who cast on a decision, as `voter session`, seen from a session that takes no part. */
export async function castBy(box: Sandbox, id: string) {
  const { json } = await box.ljos(["consensus", id, "--json"], { env: { LJOS_RUN_ID: "observer" } });
  return json.ballots.map(({ voter, session }) => `${voter} ${session}`).sort();
}
