import { existsSync } from "node:fs";
import type { Target } from "./definitions.ts";

/** Whether the user has a harness, told without running it: a table names it, or its program or its folder is there. */
export function isPresent({ agentsDir, installation }: Target): boolean {
  if (!installation) return agentsDir !== undefined;
  return Bun.which(installation.program) !== null || existsSync(installation.home());
}
