// Every harness that ljos knows here: the built-in ones, and the user's tables.
import { badInput } from "../system/errors.ts";
import { fold, oneLine } from "../system/text.ts";
import type { Runner } from "./runner.ts";
import { type HarnessSetup, SETUPS } from "./setups.ts";
import { tableHarnesses } from "./table-harness.ts";
import { tablesPath } from "./tables.ts";

export interface Harness {
  name: string;
  runner: Runner;
  /** Set for a built-in harness. */
  setup?: HarnessSetup;
  /** Set for one from a `[[harness]]` table. */
  table?: { agentsDir?: string };
}

/** In a stable order, built-in ones first. A table named like a built-in replaces it. */
export async function allHarnesses(): Promise<Harness[]> {
  const builtIn = SETUPS.map((setup): Harness => ({ name: setup.name, runner: setup.runner, setup }));
  return [...new Map([...builtIn, ...(await tableHarnesses())].map((harness) => [harness.name, harness])).values()];
}

export async function findHarness(name: string): Promise<Harness> {
  const all = await allHarnesses();
  const harness = all.find((candidate) => candidate.name === fold(name));
  if (harness) return harness;
  throw badInput(
    `There is no harness "${oneLine(name, 60)}". The harnesses are: ${all.map((one) => one.name).join(", ")}. ` +
      `A [[harness]] table in ${tablesPath()} adds one.`,
  );
}
