// One workspace for each persona. Written from herdr 0.8.2's API schema and documentation.
import { RUN_VARIABLES } from "../../identity/voice.ts";
import { asObject, asText, type JsonObject, parseObject } from "../../system/json.ts";
import type { RunResult } from "../../system/spawn.ts";
import { oneLine, shellQuote } from "../../system/text.ts";
import { attempt, Held, labelOf, type Pane, type PaneTool, perform, performSteps, Refusal, refusalOf } from "./tool.ts";

const NOT_READY_MS = 10_000;

export const herdr: PaneTool = {
  name: "herdr",
  program: "herdr",
  showsScreen: true,
  sendsFirstTask: true,

  async detect() {
    // This exits 0 even when the server is down.
    const status = parseObject(await perform("detect", ["herdr", "status", "server", "--json"]));
    if (status?.running !== true) throw new Refusal("its server is not running (`herdr` starts it)");
    if (status.compatible !== true) throw new Refusal("its server is of another version (restart it)");
  },

  async open(pane) {
    const place = ["--cwd", pane.home, "--label", labelOf(pane), "--env", `${RUN_VARIABLES.seat}=${pane.persona}`];
    const created = await call("open", ["workspace", "create", ...place, "--no-focus"]);
    const { pane_id, terminal_id } = asObject(created.root_pane);
    const { workspace_id } = asObject(created.workspace);
    const [id, terminal, workspace] = [pane_id, terminal_id, workspace_id].map(asText);
    if (!id || !terminal || !workspace) throw new Refusal("open printed no pane id");
    return { pane: id, terminal, workspace };
  },

  async run(pane) {
    await call("run", ["pane", "run", idOf(pane), `exec sh ${shellQuote(pane.script)}`]);
  },

  async look(pane) {
    if (!(await isOurs(pane))) return undefined;
    const read = await attempt("read", ["herdr", "pane", "read", idOf(pane), "--source", "visible"]);
    return { screen: read.code === 0 ? read.stdout : undefined };
  },

  async send(pane, line, beforeEnter) {
    for (const deadline = Date.now() + NOT_READY_MS; ; await Bun.sleep(200)) {
      const run = await attempt("prompt", ["herdr", "agent", "prompt", idOf(pane), line]);
      if (run.code === 0) return;
      // Only after these three is it certain that nothing was typed.
      const { code } = errorOf(run);
      if (code === "agent_blocked") throw new Held("a dialog is open in its pane (agent_blocked)");
      if (code === "agent_not_found") break;
      if (code !== "agent_not_ready" || Date.now() > deadline) throw refusal("prompt", run);
    }
    const keys = [
      ["herdr", "pane", "send-text", idOf(pane), line],
      ["herdr", "pane", "send-keys", idOf(pane), "Enter"],
    ];
    await performSteps("type_line", keys, undefined, beforeEnter);
  },

  async close(pane) {
    if (await isOurs(pane)) await call("close", ["workspace", "close", pane.ids.workspace ?? ""]);
  },

  attach: ({ ids }) => [
    ["herdr", "workspace", "focus", ids.workspace ?? ""],
    ...(process.env.HERDR_ENV ? [] : [["herdr"]]),
  ],
};

const idOf = ({ ids }: Pane): string => ids.pane ?? "";

/** A restarted herdr gives the old ids to new shells. Only the terminal's id changes. */
async function isOurs(pane: Pane): Promise<boolean> {
  const run = await attempt("alive", ["herdr", "pane", "get", idOf(pane)]);
  return asObject(resultOf(run).pane).terminal_id === pane.ids.terminal;
}

async function call(verb: string, args: string[]): Promise<JsonObject> {
  const run = await attempt(verb, ["herdr", ...args]);
  if (run.code !== 0) throw refusal(verb, run);
  return resultOf(run);
}

const resultOf = ({ stdout }: RunResult): JsonObject => asObject(parseObject(stdout)?.result);
const errorOf = ({ stderr }: RunResult): JsonObject => asObject(parseObject(stderr)?.error);

function refusal(verb: string, run: RunResult): Refusal {
  const { code, message } = errorOf(run);
  return code ? new Refusal(oneLine(`${verb} failed with ${code}: ${message}`, 300)) : refusalOf(verb, run);
}
