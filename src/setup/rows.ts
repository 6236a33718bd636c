// The status rows that several set-up commands share.
import type { Part } from "../harnesses/installation.ts";
import { messageOf } from "../system/errors.ts";
import { asObject } from "../system/json.ts";
import { shortPath } from "../system/paths.ts";
import type { StatusRow } from "../system/status.ts";
import { listed, plural } from "../system/text.ts";
import type { Target } from "./definitions.ts";
import { openSettings, type Plan } from "./plan.ts";
import { readReceipt } from "./receipt.ts";

/** A step's rows or, when it fails, a `no` row, so that the other steps still run. */
export async function rowsOf(name: string, step: () => StatusRow[] | Promise<StatusRow[]>): Promise<StatusRow[]> {
  try {
    return await step();
  } catch (error) {
    return [{ status: "no", name, detail: messageOf(error) }];
  }
}

export function agentsDetail({ target, taken }: Plan, personas: number): string {
  return `${plural(personas - taken.filter(({ part }) => part === "agents").length, "agent")} in ${target.agentsDir}`;
}

export function takenRows({ target, taken }: Plan): StatusRow[] {
  return taken.map(({ path }) => ({
    status: "warn",
    name: target.name,
    detail: `${shortPath(path)} is not ljos's, and was left alone. Delete it to get the one that ljos writes.`,
  }));
}

/** What in the user's own settings would keep a persona from voting. */
export function obstacleRows({ name, installation }: Target): StatusRow[] {
  if (!installation) return [];
  const receipt = readReceipt(name);
  const documents = new Map(installation.settings().map((file) => [file.path, openSettings(file, receipt)]));
  const flawed = [...documents].flatMap(([path, { flaws }]): StatusRow[] => {
    const detail = `${installation.title} cannot read ${shortPath(path)}. Save it without ${listed(flaws)}.`;
    return flaws.length > 0 ? [{ status: "no", name: "settings", detail }] : [];
  });
  const obstacles = installation.obstacles?.((path) => asObject(documents.get(path)?.get([]))) ?? [];
  return [...flawed, ...obstacles].map((row) => ({ ...row, name: `${name} ${row.name}` }));
}

/** For a command that did its own work: a `no` would say that it had not. */
export const asWarning = (row: StatusRow): StatusRow => (row.status === "no" ? { ...row, status: "warn" } : row);

export const PART_NAMES: ReadonlyMap<Part, string> = new Map([
  ["hooks", "hooks"],
  ["server", "MCP server"],
  ["rules", "allow rules"],
  ["agents", "agents"],
  ["skill", "skill"],
]);
