import type { Caller } from "../../identity/caller.ts";
import { attachCommands, closePanes, listPanes, type PaneStatus, readReply } from "../../ops/panes.ts";
import { badInput, failed } from "../../system/errors.ts";
import { fold, listed, oneLine, shellQuote } from "../../system/text.ts";
import { defineCommand, type Output } from "../command.ts";
import { columns } from "../layout.ts";

const TASKS_SHOWN = 5;

export const command = defineCommand({
  description: "List the personas' panes and tasks; attach to a pane, close it, or read a reply",
  details: "A task is pending, handed (sent, with no sign that it arrived), received or answered.",
  examples: ["ljos panes", "ljos panes attach reviewer", "ljos panes close --all", "ljos panes read t-8c2mq4xa"],
  args: {
    action: { type: "positional", valueHint: "attach|close|read", description: "What to do; without it, list them" },
    name: { type: "positional", description: "The persona; for read, the task" },
    all: { type: "boolean", description: "With close: every pane" },
  },
  async run({ action: given, name, all }, context) {
    const action = given === undefined ? undefined : fold(given);
    if (action === undefined && !all) {
      const data = await listPanes();
      if (data.length === 0) context.note("No persona has a pane. `ljos ask NAME TEXT` opens one.");
      return { data, text: columns(data.map(toRow)) };
    }
    if (action === "close" && (name === undefined) === !!all) {
      const closed = await closePanes(context.caller, name);
      return { data: { closed }, text: closed.length > 0 ? `Closed: ${listed(closed)}.` : "No pane was open." };
    }
    if (action === "attach" && name !== undefined && !all) return attach(context.caller, name, context.json);
    if (action === "read" && name !== undefined && !all) {
      const data = readReply(context.caller, name);
      return { data, text: data.reply };
    }
    const unknown =
      action && !["attach", "close", "read"].includes(action) ? `"${oneLine(action, 60)}" is no action. ` : "";
    throw badInput(`${unknown}Write \`ljos panes\` alone, or with attach NAME, close NAME, close --all or read TASK.`);
  },
});

function toRow({ persona, tool, runner, alive, tasks }: PaneStatus): string[] {
  const latest = tasks.slice(-TASKS_SHOWN).map(({ id, state }) => `${id} ${state}`);
  const earlier = tasks.length > TASKS_SHOWN ? [`${tasks.length - TASKS_SHOWN} earlier`] : [];
  const life = alive ? "alive" : tool ? "ended" : "closed";
  return [persona, tool ?? "-", runner ?? "-", life, [...earlier, ...latest].join(", ")];
}

/** Under --json the commands are printed, and not run. */
async function attach(caller: Caller, name: string, json: boolean): Promise<Output> {
  const commands = await attachCommands(caller, name);
  for (const argv of json ? [] : commands) {
    const code = await Bun.spawn(argv, { stdio: ["inherit", "inherit", "inherit"] }).exited;
    if (code !== 0) throw failed(`Attaching failed. In a terminal, run: ${argv.map(shellQuote).join(" ")}`);
  }
  return { data: { commands }, text: "" };
}
