import { existsSync } from "node:fs";
import { allHarnesses, findHarness, type Harness } from "../harnesses/catalog.ts";
import { onboardedNames, setOnboarded } from "../harnesses/chosen.ts";
import { SETUPS } from "../harnesses/setups.ts";
import { type Caller, forbidPersona } from "../identity/caller.ts";
import { type Change, diffOf, isReal } from "../setup/changes.ts";
import { type Target, targetOf } from "../setup/definitions.ts";
import { carryOut, planOffboard } from "../setup/plan.ts";
import { rowsOf } from "../setup/rows.ts";
import type { StatusRow } from "../system/status.ts";
import { listed, plural } from "../system/text.ts";
import type { SetupResult } from "./agents.ts";

/** Takes what ljos added out of one harness, or out of all. Personas and the store stay. */
export async function offboard(caller: Caller, harness: string | undefined, dryRun: boolean): Promise<SetupResult> {
  forbidPersona(caller, "take ljos out of a harness");
  const harnesses = harness === undefined ? await allHarnesses() : [await findHarness(harness)];
  const changes: Change[] = [];
  const rows: StatusRow[] = [];
  for (const target of await Promise.all(harnesses.flatMap(withReplaced).map(targetOf))) {
    rows.push(...(await rowsOf(target.name, () => takeOut(target, dryRun, changes))));
  }
  if (rows.length === 0) rows.push({ status: "ok", name: harness ?? "ljos", detail: "there is nothing to take out" });
  return { rows, diff: dryRun ? await diffOf(changes) : undefined };
}

/** A table may have replaced a built-in harness after that was set up. */
function withReplaced(harness: Harness): Harness[] {
  const setup = harness.table && SETUPS.find(({ name }) => name === harness.name);
  return setup ? [{ ...harness, setup }, harness] : [harness];
}

function takeOut(target: Target, dryRun: boolean, changes: Change[]): StatusRow[] {
  const { name, agentsDir } = target;
  const wasChosen = onboardedNames().includes(name);
  const plan = planOffboard(target);
  const real = plan.changes.filter(isReal);
  const isTouched = wasChosen || real.length > 0;
  if (!dryRun) setOnboarded(name, false);
  if (!dryRun && (isTouched || (agentsDir && existsSync(agentsDir)))) carryOut(plan);
  changes.push(...real);
  if (!isTouched) return [];
  const work = real.length > 0 ? `ljos out of ${plural(real.length, "file")}` : "it off the runners";
  const done: StatusRow = { status: "ok", name, detail: `${dryRun ? "would take" : "took"} ${work}` };
  if (plan.kept.length === 0) return [done];
  return [done, { status: "ok", name, detail: `left what ljos has no record of adding: ${listed(plan.kept)}` }];
}
