import { type PersonaFields, topicsOf } from "../decisions/persona-file.ts";
import { findPersona, requirePersona, savePersona } from "../decisions/personas.ts";
import { findHarness } from "../harnesses/catalog.ts";
import { type Caller, forbidPersona } from "../identity/caller.ts";
import { refreshAgents } from "../setup/refresh.ts";
import { badInput } from "../system/errors.ts";
import { LIMITS, within } from "../system/limits.ts";
import type { StatusRow } from "../system/status.ts";
import { entryOf, type PersonaEntry } from "./personas.ts";

export interface PersonaInput extends Omit<PersonaFields, "retired"> {
  name: string;
  retire?: boolean;
}

export interface PersonaResult extends PersonaEntry {
  retired: boolean;
  /** What was written; empty when the persona was only shown. */
  rows: StatusRow[];
}

/** Shows a persona or, given any field, saves it and refreshes the harnesses' agent files. */
export async function persona(
  caller: Caller,
  { name, retire = false, ...fields }: PersonaInput,
): Promise<PersonaResult> {
  const changing = Object.values(fields).some((value) => value !== undefined);
  if (!changing && !retire) return { ...entryOf(await requirePersona(name)), retired: false, rows: [] };
  forbidPersona(caller, "change personas");
  if (retire && changing) throw badInput("--retire takes no other flag. Change the persona, or retire it.");
  if (retire && !(await findPersona(name))) await requirePersona(name);
  const saved = await savePersona(name, {
    ...fields,
    view: fields.view && within(LIMITS.textBytes, "The view", fields.view),
    about: fields.about && topicsOf(fields.about),
    runner: fields.runner && (await findHarness(fields.runner)).name,
    retired: retire,
  });
  const rows: StatusRow[] = [{ status: "ok", name: saved.name, detail: retire ? "retired" : "saved" }];
  rows.push(...(await refreshAgents()));
  return { ...entryOf(saved), retired: retire, rows };
}
