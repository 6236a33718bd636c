import { allHarnesses } from "../harnesses/catalog.ts";
import { onboardedNames } from "../harnesses/chosen.ts";
import { paneRows } from "../seating/panes/doctor.ts";
import { pathRow } from "../setup/binary.ts";
import { listAgents } from "../setup/definitions.ts";
import { harnessRows } from "../setup/health/harness.ts";
import { configRows, runtimeRows, storeRows } from "../setup/health/own.ts";
import { rowsOf } from "../setup/rows.ts";
import type { StatusRow } from "../system/status.ts";

/** Checks everything that a panel depends on. No check's failure keeps the others from running. */
export async function doctor(): Promise<StatusRow[]> {
  const rows = [
    ...(await rowsOf("store", storeRows)),
    ...(await rowsOf("config", configRows)),
    ...(await rowsOf("runtime", runtimeRows)),
    await pathRow(),
    ...(await paneRows()),
  ];
  // The config row has named whatever keeps these from loading.
  const loaded = await Promise.all([allHarnesses(), listAgents()]).catch(() => undefined);
  if (!loaded) return rows;
  const [harnesses, personas] = loaded;
  // One at a time: their round trips run the same line, and could take each other's records.
  for (const harness of harnesses) rows.push(...(await rowsOf(harness.name, () => harnessRows(harness, personas))));
  if (onboardedNames().length === 0) {
    rows.push({ status: "warn", name: "harnesses", detail: "none is set up to run personas. Run `ljos onboard`." });
  }
  return rows;
}
