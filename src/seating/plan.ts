// Who sits where on a panel.
import type { Persona } from "../decisions/personas.ts";
import type { Harness } from "../harnesses/catalog.ts";
import { runnerChooser } from "../harnesses/chosen.ts";

export const WAYS = ["headless", "panes", "subagents"] as const;
export type Way = (typeof WAYS)[number];

export interface Seat {
  persona: Persona;
  way: Way;
  /** Absent for a check, and for a subagent, which runs in its caller's. */
  harness?: Harness;
}

export interface Unseated {
  voter: string;
  reason: string;
}

export interface PlanRequest {
  way: Way;
  /** All the personas that there are, over which the onboarded harnesses are spread. */
  everyone: readonly Persona[];
  runner?: string;
  /** The caller's harness. */
  host: string | null;
}

export async function planSeats(
  panel: readonly Persona[],
  { way, everyone, runner, host }: PlanRequest,
): Promise<{ seats: Seat[]; unseated: Unseated[] }> {
  const mode = way === "panes" ? "pane" : "headless";
  const choose = await runnerChooser(everyone, mode, runner);
  const seats: Seat[] = [];
  const unseated: Unseated[] = [];
  for (const persona of panel) {
    const { name } = persona;
    const harness = persona.check ? undefined : await choose(persona);
    // A chat seats its own harness's personas itself. Where that harness is unknown, so are all that named no other.
    const isHosts = host === null ? !persona.runner && !runner : !harness || harness.name === host;
    if (persona.check) {
      seats.push({ persona, way: "headless" });
    } else if (way === "subagents" && isHosts) {
      seats.push({ persona, way });
    } else if (harness?.runner[mode]) {
      seats.push({ persona, way: way === "panes" ? way : "headless", harness });
    } else {
      const key = mode === "pane" ? "start" : "headless";
      const reason = harness
        ? `its runner ${harness.name} has no \`${key}\` in its table; add one, or run \`ljos persona ${name} --runner HARNESS\``
        : "no harness was chosen to run it; run `ljos onboard`, or give --runner HARNESS";
      unseated.push({ voter: name, reason });
    }
  }
  return { seats, unseated };
}
