import type { Persona } from "../decisions/personas.ts";
import { findHarness } from "../harnesses/catalog.ts";
import { onboardedNames, setOnboarded } from "../harnesses/chosen.ts";
import { type Caller, forbidPersona } from "../identity/caller.ts";
import { pathRow } from "../setup/binary.ts";
import { type Change, diffOf } from "../setup/changes.ts";
import { allTargets, isPresent, listAgents, type Target, targetOf } from "../setup/definitions.ts";
import { carryOut, type Plan, planOnboard } from "../setup/plan.ts";
import { agentsDetail, asWarning, obstacleRows, PART_NAMES, rowsOf, takenRows } from "../setup/rows.ts";
import { seatingRows } from "../setup/seating.ts";
import { failed } from "../system/errors.ts";
import type { StatusRow } from "../system/status.ts";
import { listed } from "../system/text.ts";
import type { SetupResult } from "./agents.ts";

/** Sets up one harness, or every one that is found. One that cannot be set up is left whole, and the rest go on. */
export async function onboard(caller: Caller, harness: string | undefined, dryRun: boolean): Promise<SetupResult> {
  forbidPersona(caller, "set up a harness");
  const targets = harness === undefined ? await foundTargets() : [await targetOf(await findHarness(harness))];
  const personas = await listAgents();
  const chosen = new Set(onboardedNames());
  const changes: Change[] = [];
  const rows: StatusRow[] = [];
  for (const target of targets) {
    const setUp = async (): Promise<StatusRow[]> => {
      const plan = await planOnboard(target, personas);
      const runs = !target.installation || Bun.which(target.installation.program) !== null;
      if (!dryRun) carryOut(plan);
      // A folder alone, such as an editor's, takes subagents. Only a program, or the user's word, makes it a runner.
      if (runs || harness !== undefined) chosen.add(target.name);
      if (!dryRun && chosen.has(target.name)) setOnboarded(target.name, true);
      changes.push(...plan.changes);
      return [
        ...doneRows(plan, personas, dryRun),
        ...obstacleRows(target).map(asWarning),
        ...(runs ? [] : [absentRow(target)]),
      ];
    };
    rows.push(...(await rowsOf(target.name, setUp)));
  }
  rows.push(...[await pathRow()].filter(({ status }) => status !== "ok"));
  if (chosen.size > 0) rows.push(...(await seatingRows(personas, [...chosen])));
  return { rows, diff: dryRun ? await diffOf(changes) : undefined };
}

async function foundTargets(): Promise<Target[]> {
  const all = await allTargets();
  const found = all.filter(isPresent);
  if (found.length > 0) return found;
  const names = all.map(({ name }) => name).join(", ");
  throw failed(
    `No harness was found on PATH or in your home folder. Install one, or name it with --harness: ${names}.`,
  );
}

function doneRows(plan: Plan, personas: readonly Persona[], dryRun: boolean): StatusRow[] {
  const { target, changes } = plan;
  const outdated = changes.flatMap((change) => change.outdated);
  const parts = [...PART_NAMES].flatMap(([part, name]) => (outdated.includes(part) ? name : []));
  const work = parts.length > 0 ? `${dryRun ? "would set up" : "set up"} ${listed(parts)}` : "up to date";
  const detail = target.agentsDir ? `${work}; ${agentsDetail(plan, personas.length)}` : "chosen as a runner";
  return [{ status: "ok", name: target.name, detail }, ...takenRows(plan)];
}

function absentRow({ name, installation }: Target): StatusRow {
  const detail = `\`${installation?.program}\` is not on PATH: its subagents can vote, but ljos cannot start it.`;
  return { status: "warn", name, detail };
}
