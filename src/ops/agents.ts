import { findHarness } from "../harnesses/catalog.ts";
import { tablesPath } from "../harnesses/tables.ts";
import { type Caller, forbidPersona } from "../identity/caller.ts";
import { diffOf } from "../setup/changes.ts";
import { listAgents, targetOf } from "../setup/definitions.ts";
import { carryOut, planAgents } from "../setup/plan.ts";
import { agentsDetail, takenRows } from "../setup/rows.ts";
import { badInput } from "../system/errors.ts";
import type { StatusRow } from "../system/status.ts";

export interface SetupResult {
  rows: StatusRow[];
  /** What a dry run would change, as a unified diff. */
  diff?: string;
}

/** Writes one harness's definition of every persona, and deletes those of personas that are gone. */
export async function agents(caller: Caller, harness: string, dryRun: boolean): Promise<SetupResult> {
  forbidPersona(caller, "write agent definitions");
  const target = await targetOf(await findHarness(harness));
  if (!target.agentsDir) {
    throw badInput(`The table "${target.name}" in ${tablesPath()} has no folder for agents. Add \`agents = "DIR"\`.`);
  }
  const personas = await listAgents();
  const plan = await planAgents(target, personas);
  if (!dryRun) carryOut(plan);
  const detail = `${dryRun ? "would have " : ""}${agentsDetail(plan, personas.length)}`;
  const rows: StatusRow[] = [{ status: "ok", name: target.name, detail }, ...takenRows(plan)];
  return { rows, diff: dryRun ? await diffOf(plan.changes) : undefined };
}
