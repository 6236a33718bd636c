import { existsSync } from "node:fs";
import { allHarnesses } from "../harnesses/catalog.ts";
import type { StatusRow } from "../system/status.ts";
import { isReal } from "./changes.ts";
import { listAgents, targetOf } from "./definitions.ts";
import { carryOut, planAgents } from "./plan.ts";
import { readReceipt } from "./receipt.ts";
import { agentsDetail, rowsOf, takenRows } from "./rows.ts";

/** Brings every agents folder that exists up to date with the personas, unless its harness was offboarded. */
export function refreshAgents(): Promise<StatusRow[]> {
  return rowsOf("agents", async () => {
    const targets = await Promise.all((await allHarnesses()).map(targetOf));
    const present = targets.filter(({ agentsDir }) => agentsDir && existsSync(agentsDir));
    const personas = present.length > 0 ? await listAgents() : [];
    const rows: StatusRow[] = [];
    for (const target of present) {
      const refresh = async (): Promise<StatusRow[]> => {
        if (readReceipt(target.name).offboarded) return [];
        const plan = await planAgents(target, personas);
        if (!plan.changes.some(isReal)) return takenRows(plan);
        carryOut(plan);
        return [{ status: "ok", name: target.name, detail: agentsDetail(plan, personas.length) }, ...takenRows(plan)];
      };
      rows.push(...(await rowsOf(target.name, refresh)));
    }
    return rows;
  });
}
