import type { Persona } from "../decisions/personas.ts";
import { runnerChooser } from "../harnesses/chosen.ts";
import type { StatusRow } from "../system/status.ts";
import { rowsOf } from "./rows.ts";

/** Which persona will sit on which of these harnesses, and how to change that. */
export async function seatingRows(personas: readonly Persona[], onboarded: string[]): Promise<StatusRow[]> {
  const choose = await runnerChooser(personas, "headless", undefined, onboarded);
  const seatRow = async (persona: Persona): Promise<StatusRow[]> => {
    const { name, runner, model } = persona;
    const harness = (await choose(persona))?.name;
    const command = `\`ljos persona ${name} --runner HARNESS\``;
    if (!harness)
      return [{ status: "warn", name, detail: `has no harness that runs headless; ${command} gives it one` }];
    if (model && !runner && onboarded.length > 1) {
      return [{ status: "warn", name, detail: `sits on ${harness}, which may not know ${model}; ${command} pins it` }];
    }
    return [{ status: "ok", name, detail: `sits on ${harness}; ${command} moves it` }];
  };
  return (await Promise.all(personas.map((persona) => rowsOf(persona.name, () => seatRow(persona))))).flat();
}
