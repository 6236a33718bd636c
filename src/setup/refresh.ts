import { existsSync } from "node:fs";
import type { Persona } from "../decisions/personas.ts";
import type { StatusRow } from "../system/status.ts";
import { isReal } from "./changes.ts";
import { allTargets, listAgents, type Target } from "./definitions.ts";
import { carryOut, planAgents } from "./plan.ts";
import { readReceipt } from "./receipt.ts";
import { agentsDetail, asWarning, rowsOf, takenRows } from "./rows.ts";

/** Brings every agents folder that exists up to date with the personas, unless its harness was offboarded. */
export async function refreshAgents(): Promise<StatusRow[]> {
  return (await rowsOf("agents", refreshAll)).map(asWarning);
}

async function refreshAll(): Promise<StatusRow[]> {
  const targets = (await allTargets()).filter(({ agentsDir }) => agentsDir && existsSync(agentsDir));
  if (targets.length === 0) return [];
  const personas = await listAgents();
  const rows: StatusRow[] = [];
  for (const target of targets) rows.push(...(await rowsOf(target.name, () => refresh(target, personas))));
  // Another ljos may have saved a persona meanwhile, and this one just undone its refresh.
  return Bun.deepEquals(personas, await listAgents()) ? rows : refreshAll();
}

async function refresh(target: Target, personas: readonly Persona[]): Promise<StatusRow[]> {
  if (readReceipt(target.name).offboarded) return [];
  const plan = await planAgents(target, personas);
  if (!plan.changes.some(isReal)) return takenRows(plan);
  carryOut(plan);
  return [{ status: "ok", name: target.name, detail: agentsDetail(plan, personas.length) }, ...takenRows(plan)];
}
