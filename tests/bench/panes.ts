import { join } from "node:path";
import { ENTER_PAUSE_MS } from "../../src/seating/panes/deliver.ts";
import { noTmux, PaneBox } from "../seating/panes/pane-box.ts";
import { BINARY } from "../support/sandbox.ts";
import { interleave, ROUNDS, type Row, timed, timeRow } from "./frame.ts";

export async function bench(): Promise<Row[]> {
  if (noTmux) return [];
  const box = new PaneBox();
  // The runner costs next to nothing, so that the figures are ljos's and tmux's.
  box.program(
    "agent",
    `printf '> '
    while read -r line; do
      case $line in *.md) id=$(grep -o '^ljos vote [^ ]*' "\${line#*: }") && $id --for yes --why Fine. ;; esac
    done`,
  );
  const names = ["a", "b", "c", "d", "e"];
  for (const name of names) await box.ok(["persona", name, "--view", "Looks.", "--runner", "agent"]);

  const open = (count: number) => async () => {
    await box.ok(["panes", "close", "--all"]);
    return timed(box, [BINARY, "panel", "Ship it?", "--in", "panes", "--with", names.slice(0, count).join()]);
  };
  const { one, five } = await interleave({ one: open(1), five: open(5) }, 5);

  await box.ok(["panes", "close", "--all"]);
  box.program("agent", "printf '> '; exec cat > /dev/null");
  await box.ok(["ask", "a", "Hello."]);
  const pane = box.paneId("a");
  const { keys, ask } = await interleave(
    {
      keys: () => timed(box, [join(box.bin, "tmux"), "send-keys", "-t", pane, "hello", "Enter"]),
      ask: async () => {
        const sample = await timed(box, [BINARY, "ask", "a", "Hello."]);
        return { ...sample, ms: sample.ms - ENTER_PAUSE_MS };
      },
    },
    Math.ceil(ROUNDS / 8),
  );
  return [
    timeRow(`ask to a live tmux pane, less the ${ENTER_PAUSE_MS} ms before Enter, against send-keys`, ask, keys, 10),
    timeRow("a panel that opens five panes, against one", five, one, 1.5),
  ];
}
