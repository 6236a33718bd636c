// One window for each persona. A pane is addressed by its id alone: names match by prefix, and follow splits.
import {
  attempt,
  labelOf,
  type Pane,
  type PaneTool,
  perform,
  performAny,
  Refusal,
  refusalOf,
  SESSION,
} from "./tool.ts";

/** Without -u, tmux prints `_` for every character outside ASCII when the locale is not UTF-8. */
const client = ({ ids }: Pane): string[] => ["tmux", "-u", "-S", ids.socket ?? ""];

/** A restarted server counts ids from 0 again. So the run's name is the script's argument, where tmux can match it. */
const isOurs = ({ run }: Pane): string => `#{m:*${run}*,#{pane_start_command}}`;

/** Pasting into a dead pane crashes tmux 3.3a. */
const isLive = (pane: Pane): string => `#{&&:${isOurs(pane)},#{!=:#{pane_dead},1}}`;

const when = (condition: string, { ids }: Pane, ...commands: string[]): string[] => [
  ...["if-shell", "-F", "-t", ids.pane ?? "", condition],
  ...commands,
];

export const tmux: PaneTool = {
  name: "tmux",
  program: "tmux",
  showsScreen: true,

  async detect() {
    await perform("detect", ["tmux", "-V"]);
  },

  async open(pane) {
    // No -c: tmux would expand formats in the folder's name, and run the commands in them.
    const window = ["-n", labelOf(pane), "-P", "-F", "#{pane_id} #{socket_path}", "--", "sh", pane.script, pane.run];
    const session = ["new-session", "-d", "-s", SESSION, "-x", "160", "-y", "50", ...window];
    const first = ["tmux", "-u", ...session, ";", "set-option", "-t", `=${SESSION}:`, "destroy-unattached", "off"];
    const further = ["tmux", "-u", "new-window", "-d", "-t", `=${SESSION}:`, ...window];
    // Twice over, since the session ends with its last window, and that can happen between the two.
    const output = await performAny("open", [first, further, first, further], pane.home);
    const [, id, socket] = /^(%\d+) (.+)$/m.exec(output) ?? [];
    if (!id || !socket) throw new Refusal("open printed no pane id");
    return { pane: id, socket };
  },

  async look(pane) {
    const show = `display-message -p ours ; capture-pane -p -J -t ${pane.ids.pane}`;
    const { stdout } = await attempt("alive", [...client(pane), ...when(isOurs(pane), pane, show)]);
    return stdout.startsWith("ours\n") ? { screen: stdout.slice("ours\n".length) } : undefined;
  },

  async send(pane, line, beforeEnter) {
    const buffer = bufferOf(pane);
    await paste(pane, ["set-buffer", "-b", buffer, line], "-p");
    // This client starts during the pause and waits for its input, so that Enter follows the last check at once. Given
    // nothing, it has no buffer to paste. As a key, Enter would reach every pane under synchronize-panes.
    const cleared = beforeEnter();
    const enter = cleared.then(() => "\r").catch(() => "");
    const [pasted] = await Promise.allSettled([paste(pane, ["load-buffer", "-b", buffer, "-"], "", enter), enter]);
    await cleared;
    if (pasted.status === "rejected") throw pasted.reason;
  },

  async close(pane) {
    await attempt("close", [...client(pane), ...when(isOurs(pane), pane, `kill-pane -t ${pane.ids.pane}`)]);
  },

  attach(pane) {
    const target = ["-t", pane.ids.pane ?? ""];
    const inside = process.env.TMUX?.startsWith(`${pane.ids.socket},`);
    const select = ["select-window", ...target, ";", "select-pane", ...target, ";"];
    return [[...client(pane), ...select, inside ? "switch-client" : "attach-session", ...target]];
  },
};

const bufferOf = ({ run }: Pane): string => `ljos-${run}`;

async function paste(pane: Pane, fill: string[], flag: string, stdin?: Promise<string>): Promise<void> {
  const [buffer, target] = [`-b ${bufferOf(pane)}`, `-t ${pane.ids.pane}`];
  // Copy mode would take the brackets off a paste.
  const deliver = `copy-mode -q ${target} ; paste-buffer ${flag} -d -r ${buffer} ${target}`;
  const guarded = when(isLive(pane), pane, deliver, `delete-buffer ${buffer} ; display-message -p gone`);
  const run = await attempt("prompt", [...client(pane), ...fill, ";", ...guarded], undefined, stdin);
  if (run.code !== 0) throw refusalOf("prompt", run);
  if (run.stdout.includes("gone")) throw new Refusal("the pane closed while ljos was typing");
}
