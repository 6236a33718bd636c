// Which tools may open a pane, and in which order.
import { tablesPath } from "../../harnesses/tables.ts";
import { badInput } from "../../system/errors.ts";
import { fold, oneLine } from "../../system/text.ts";
import { herdr } from "./herdr.ts";
import { tableTools } from "./table-tool.ts";
import { tmux } from "./tmux.ts";
import type { PaneTool } from "./tool.ts";

export const installHint = (): string => `Install tmux or herdr, or add a [[tool]] table to ${tablesPath()}.`;

/** The user's tables, then the built-in tools that no table replaces. */
export async function allTools(): Promise<PaneTool[]> {
  const own = await tableTools();
  return [...own, ...[herdr, tmux].filter(({ name }) => !own.some((tool) => tool.name === name))];
}

/** The tools to try: the one that LJOS_PANE_TOOL names, else all that may be installed. */
export function toolsToTry(all: readonly PaneTool[]): PaneTool[] {
  const named = fold(process.env.LJOS_PANE_TOOL ?? "");
  if (!named) return all.filter(({ program }) => !program || Bun.which(program));
  const tool = all.find(({ name }) => name === named);
  if (tool) return [tool];
  throw badInput(
    `LJOS_PANE_TOOL is "${oneLine(named, 60)}", and there is no such pane tool. ` +
      `The tools are: ${all.map(({ name }) => name).join(", ")}. A [[tool]] table in ${tablesPath()} adds one.`,
  );
}
