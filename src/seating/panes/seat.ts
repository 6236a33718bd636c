import { listPersonas, type Persona } from "../../decisions/personas.ts";
import { runnerChooser } from "../../harnesses/chosen.ts";
import { tablesPath } from "../../harnesses/tables.ts";
import { badInput } from "../../system/errors.ts";
import { readRecord } from "./record.ts";
import type { Seat } from "./start.ts";

/** The persona's own runner, else the flag, else the one that has its conversation, else one that was onboarded. */
export async function seatFor(persona: Persona, flag: string | undefined, folders: string[]): Promise<Seat> {
  const { name, model } = persona;
  const { runner: last = "", conversations } = readRecord(name);
  const choose = await runnerChooser(await listPersonas(), "pane", flag);
  const resumable = flag === undefined && conversations.includes(last);
  const again = resumable ? await choose({ name, runner: persona.runner ?? last }).catch(() => undefined) : undefined;
  const harness = again ?? (await choose(persona));
  if (!harness) {
    throw badInput(
      `${name} has no harness to run in. Give --runner HARNESS, or run \`ljos onboard\` or ` +
        `\`ljos persona ${name} --runner HARNESS\`.`,
    );
  }
  const runner = harness.runner.pane;
  if (!runner) throw badInput(`${harness.name} cannot run in a pane: its table in ${tablesPath()} has no \`start\`.`);
  return { persona: name, model, harness, runner, folders };
}
