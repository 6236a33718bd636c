import { existsSync } from "node:fs";
import { allHarnesses, findHarness } from "../harnesses/catalog.ts";
import { onboardedNames, setOnboarded } from "../harnesses/chosen.ts";
import { type Caller, forbidPersona } from "../identity/caller.ts";
import { type Change, diffOf, isReal } from "../setup/changes.ts";
import { targetOf } from "../setup/definitions.ts";
import { carryOut, planOffboard } from "../setup/plan.ts";
import { rowsOf } from "../setup/rows.ts";
import type { StatusRow } from "../system/status.ts";
import { plural } from "../system/text.ts";
import type { SetupResult } from "./agents.ts";

/** Takes what ljos added out of one harness, or out of all. Personas and the store stay. */
export async function offboard(caller: Caller, harness: string | undefined, dryRun: boolean): Promise<SetupResult> {
  forbidPersona(caller, "take ljos out of a harness");
  const harnesses = harness === undefined ? await allHarnesses() : [await findHarness(harness)];
  const chosen = onboardedNames();
  const changes: Change[] = [];
  const rows: StatusRow[] = [];
  for (const target of await Promise.all(harnesses.map(targetOf))) {
    const { name, agentsDir } = target;
    const takeOut = (): StatusRow[] => {
      if (!dryRun) setOnboarded(name, false);
      const plan = planOffboard(target);
      const real = plan.changes.filter(isReal);
      if (!dryRun && (real.length > 0 || chosen.includes(name) || (agentsDir && existsSync(agentsDir)))) carryOut(plan);
      changes.push(...real);
      const verb = dryRun ? "would take" : "took";
      if (real.length > 0)
        return [{ status: "ok", name, detail: `${verb} ljos out of ${plural(real.length, "file")}` }];
      return chosen.includes(name) ? [{ status: "ok", name, detail: `${verb} it off the runners` }] : [];
    };
    rows.push(...(await rowsOf(name, takeOut)));
  }
  if (rows.length === 0) rows.push({ status: "ok", name: harness ?? "ljos", detail: "there is nothing to take out" });
  return { rows, diff: dryRun ? await diffOf(changes) : undefined };
}
