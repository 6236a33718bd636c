import { messageOf } from "../../system/errors.ts";
import type { StatusRow } from "../../system/status.ts";
import { listed } from "../../system/text.ts";
import type { PaneTool } from "./tool.ts";
import { allTools, installHint, toolsToTry } from "./tools.ts";

/** Which tool would open a pane. Having none is only a warning, since panels run without panes too. */
export async function paneRows(): Promise<StatusRow[]> {
  const row = (status: StatusRow["status"], detail: string): StatusRow[] => [{ status, name: "panes", detail }];
  let tools: PaneTool[];
  try {
    tools = toolsToTry(await allTools());
  } catch (error) {
    return row("no", messageOf(error));
  }
  const faults = await Promise.all(tools.map((tool) => tool.detect().catch(messageOf)));
  const [first, ...others] = tools.filter((_, index) => !faults[index]).map(({ name }) => name);
  const refusals = tools.flatMap(({ name }, index) => (faults[index] ? `${name} refused: ${faults[index]}` : []));
  if (!first) return row("warn", `${["no tool can open persona panes", ...refusals].join("; ")}. ${installHint()}`);
  const also = others.length > 0 ? [`${listed(others)} also here`] : [];
  return row("ok", [`${first} opens persona panes`, ...also, ...refusals].join("; "));
}
