import { listPersonas, type Persona } from "../decisions/personas.ts";

export interface PersonaEntry {
  name: string;
  view: string;
  about: string[];
  runner: string | null;
  model: string | null;
  check: string | null;
  builtIn: boolean;
}

export async function personas(): Promise<PersonaEntry[]> {
  return (await listPersonas()).map(entryOf);
}

export function entryOf({ name, view, about, runner, model, check, builtIn }: Persona): PersonaEntry {
  return { name, view, about, runner: runner ?? null, model: model ?? null, check: check ?? null, builtIn };
}
