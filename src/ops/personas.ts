import { listPersonas, type Persona } from "../decisions/personas.ts";
import { type TrackRecord, trackRecords } from "../decisions/records.ts";

export interface PersonaEntry {
  name: string;
  view: string;
  about: string[];
  runner: string | null;
  model: string | null;
  check: string | null;
  builtIn: boolean;
}

export async function personas(): Promise<(PersonaEntry & TrackRecord)[]> {
  const all = await listPersonas();
  const recordOf = trackRecords(all);
  return all.map((persona) => ({ ...entryOf(persona), ...recordOf(persona.name) }));
}

export function entryOf({ name, view, about, runner, model, check, builtIn }: Persona): PersonaEntry {
  return { name, view, about, runner: runner ?? null, model: model ?? null, check: check ?? null, builtIn };
}
