// Stands in for herdr 0.8.2's command line. Its panes are real shells, in a tmux server of its own, which gives the same
// ids again after a restart as herdr does. ~/herdr.json sets its behaviour, and ~/herdr.jsonl logs its calls.
import { appendFileSync, existsSync, readFileSync } from "node:fs";

const { HOME } = process.env;
const args = process.argv.slice(2);
appendFileSync(`${HOME}/herdr.jsonl`, `${JSON.stringify(args)}\n`);
const settings = existsSync(`${HOME}/herdr.json`) ? JSON.parse(readFileSync(`${HOME}/herdr.json`, "utf8")) : {};
const { running = true, shell = "bash --norc", promptError } = settings;

const command = args.slice(0, 2).join(" ");
const id = `cli:${args.slice(0, 2).join(":")}`;
const [target = "", text] = args.slice(2);
const flag = (name: string) => args[args.indexOf(name) + 1];
const session = `$${Number.parseInt(target.slice(1), 10) - 1}`;
const reply = (result: object) => console.log(JSON.stringify({ id, result }));

function fail(code: string): never {
  console.error(JSON.stringify({ id, error: { code, message: `herdr says ${code.replaceAll("_", " ")}` } }));
  process.exit(1);
}

function tmux(...words: string[]) {
  const { success, stdout } = Bun.spawnSync(["tmux", "-u", "-L", "herdr", ...words]);
  return success ? stdout.toString() : fail(`${args[0] === "workspace" ? "workspace" : "pane"}_not_found`);
}

const FORMAT = "#{session_id} #{pane_pid}";

function paneOf(described: string) {
  const [number, pid] = described.trim().slice(1).split(" ").map(Number);
  const workspace_id = `w${number + 1}`;
  const ids = { pane_id: `${workspace_id}:p1`, terminal_id: `term_${pid}`, workspace_id, tab_id: `${workspace_id}:t1` };
  return { ...ids, focused: false, agent_status: "unknown", revision: 0 };
}

const pane = () => paneOf(tmux("list-panes", "-t", session, "-F", FORMAT));
const type = (keys: string) => tmux("send-keys", "-t", session, "-l", "--", keys);

function workspaceOf({ workspace_id, tab_id }: ReturnType<typeof paneOf>, label: string) {
  const shared = { workspace_id, number: 1, label, focused: false, pane_count: 1, agent_status: "unknown" };
  return { workspace: { ...shared, tab_count: 1, active_tab_id: tab_id }, tab: { ...shared, tab_id } };
}

if (command === "status server") console.log(JSON.stringify({ running, compatible: running }));
else if (!running) fail("server_not_running");
else if (command === "workspace create") {
  const start = ["-d", "-x", "160", "-c", flag("--cwd"), "-e", flag("--env"), "-P", "-F", FORMAT, "bash", "-c", shell];
  const root_pane = paneOf(tmux("new-session", ...start));
  reply({ type: "workspace_created", ...workspaceOf(root_pane, flag("--label")), root_pane });
} else if (command === "workspace close") {
  tmux("kill-session", "-t", session);
  reply({ type: "ok" });
} else if (command === "workspace focus") {
  reply({ type: "workspace_info", workspace: workspaceOf(pane(), "").workspace });
} else if (command === "pane get") reply({ type: "pane_info", pane: pane() });
else if (command === "pane read") process.stdout.write(tmux("capture-pane", "-p", "-t", session));
else if (command === "pane run") type(`${text}\r`);
else if (command === "pane send-text") type(text);
else if (command === "pane send-keys") tmux("send-keys", "-t", session, text);
else if (command === "agent prompt") {
  if (promptError && promptError !== "agent_prompt_stalled") fail(promptError);
  type(text);
  if (promptError) fail(promptError);
  await Bun.sleep(300);
  type("\r");
  reply({ type: "agent_prompted", agent: pane() });
} else if (args.length > 0) {
  console.error(`error: unrecognized subcommand '${command}'`);
  process.exit(2);
}
