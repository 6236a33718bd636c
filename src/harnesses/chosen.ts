// Which harness runs a persona. ljos starts only one that the user chose: being on PATH is not enough.
import { rmSync } from "node:fs";
import { listDir, writeAtomic } from "../system/files.ts";
import { configDir } from "../system/paths.ts";
import { allHarnesses, findHarness, type Harness } from "./catalog.ts";
import type { Runner } from "./runner.ts";

/** One empty file for each harness that `onboard` set up. */
const onboardedDir = (): string => `${configDir()}/onboarded`;

export const onboardedNames = (): string[] => listDir(onboardedDir());

export function setOnboarded(harness: string, onboarded: boolean): void {
  const path = `${onboardedDir()}/${harness}`;
  if (!onboarded) rmSync(path, { force: true });
  else if (!onboardedNames().includes(harness)) writeAtomic(path, "");
}

/**
 * Gives each persona its own `runner`, else `flag`, else one of the onboarded harnesses that can run it this way.
 * Those are dealt out over `everyone` in name order, so that a persona keeps its harness whoever else sits with it.
 */
export async function runnerChooser(
  everyone: readonly { name: string; runner?: string; check?: string }[],
  way: keyof Runner,
  flag?: string,
  onboarded: readonly string[] = onboardedNames(),
): Promise<(persona: { name: string; runner?: string }) => Promise<Harness | undefined>> {
  const flagged = flag === undefined ? undefined : await findHarness(flag);
  const pool = (await allHarnesses()).filter(({ name, runner }) => onboarded.includes(name) && runner[way]);
  const dealt = everyone.filter(({ runner, check }) => !runner && !check).map(({ name }) => name);
  return async ({ name, runner }) =>
    runner ? findHarness(runner) : (flagged ?? pool[Math.max(0, dealt.indexOf(name)) % pool.length]);
}
