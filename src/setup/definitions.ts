// A harness's agent definitions, one for each persona, and the skill that lists them.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { listPersonas, type Persona } from "../decisions/personas.ts";
import { allHarnesses, type Harness } from "../harnesses/catalog.ts";
import type { Agent, Definition, Installation, OwnFile } from "../harnesses/installation.ts";
import { EXECUTE_ONLY, markdownDefinition } from "../harnesses/installing.ts";
import { allInstallations } from "../harnesses/setups.ts";
import { listDir } from "../system/files.ts";
import type { Change } from "./changes.ts";
import { removeOwn } from "./own-files.ts";
import { agentFor, skillText } from "./wording.ts";

/** A harness with what ljos can put into it. One from a table has at most a folder for definitions. */
export interface Target {
  name: string;
  agentsDir?: string;
  installation?: Installation;
  definition(agent: Agent): Definition;
}

const agentsDirOf = (installation: Installation): string => `${installation.home()}/agents`;

export async function targetOf({ name, setup, table }: Harness): Promise<Target> {
  if (setup) {
    const { installation } = await setup.load();
    return { name, installation, agentsDir: agentsDirOf(installation), definition: installation.definition };
  }
  // A table may wrap a built-in harness and share its folder. Two forms of one file would undo each other.
  const agentsDir = table?.agentsDir && resolve(table.agentsDir);
  const owner = (await allInstallations()).find((installation) => resolve(agentsDirOf(installation)) === agentsDir);
  return { name, agentsDir, definition: owner?.definition ?? ((agent) => markdownDefinition(agent, EXECUTE_ONLY)) };
}

export const allTargets = async (): Promise<Target[]> => Promise.all((await allHarnesses()).map(targetOf));

/** Whether the user has a harness, told without running it: a table names it, or its program or its folder is there. */
export function isPresent({ agentsDir, installation }: Target): boolean {
  if (!installation) return agentsDir !== undefined;
  return Bun.which(installation.program) !== null || existsSync(installation.home());
}

/** A check is a command, so it has no definition. */
export const listAgents = async (): Promise<Persona[]> => (await listPersonas()).filter(({ check }) => !check);

export function definitionFiles({ name, agentsDir, definition }: Target, personas: readonly Persona[]): OwnFile[] {
  if (!agentsDir) return [];
  return personas.map((persona) => {
    const agent = agentFor(persona, name);
    const { extension, text } = definition(agent);
    return { part: "agents", path: `${agentsDir}/${agent.name}.${extension}`, text };
  });
}

/** The changes that delete ljos's definitions, all but those to keep. */
export function removeDefinitions({ agentsDir }: Target, keep: readonly OwnFile[] = []): Change[] {
  return (agentsDir ? listDir(agentsDir) : [])
    .filter((file) => /^ljos-.*\.(md|toml)$/.test(file))
    .map((file) => `${agentsDir}/${file}`)
    .filter((path) => existsSync(path) && !keep.some((kept) => kept.path === path))
    .flatMap((path) => removeOwn("agents", path));
}

export const skillPath = (installation: Installation): string => `${installation.home()}/skills/ljos/SKILL.md`;

export async function skillFile(installation: Installation, personas: readonly Persona[]): Promise<OwnFile> {
  return { part: "skill", path: skillPath(installation), text: await skillText(personas) };
}
