// Works out what `agents`, `onboard` and `offboard` would change in one harness. Only `carryOut` writes.
import { existsSync, readFileSync } from "node:fs";
import type { Persona } from "../decisions/personas.ts";
import type { OwnFile, SettingsFile } from "../harnesses/installation.ts";
import { shortPath } from "../system/paths.ts";
import { apply, type Change, isReal, missingFolders, removeFolders } from "./changes.ts";
import { definitionFiles, removeDefinitions, skillFile, skillPath, type Target } from "./definitions.ts";
import { SettingsDocument } from "./document.ts";
import { addEntries, entriesLeft, removeEntries } from "./entries.ts";
import { removeOwn, writeOwn } from "./own-files.ts";
import { type Receipt, readReceipt, writeReceipt } from "./receipt.ts";

export interface Plan {
  target: Target;
  /** One for each file, also for those that stay as they are. */
  changes: Change[];
  /** Files that ljos would write, were their names not taken by the user's own. */
  taken: OwnFile[];
  /** As it will be afterwards. */
  receipt: Receipt;
}

/** The definitions, and the skill where there is one, since it names them. */
export async function planAgents(target: Target, personas: readonly Persona[]): Promise<Plan> {
  const { installation } = target;
  const hasSkill = installation && existsSync(skillPath(installation));
  return planFiles(target, personas, hasSkill ? [await skillFile(installation, personas)] : []);
}

export async function planOnboard(target: Target, personas: readonly Persona[]): Promise<Plan> {
  const { installation } = target;
  if (!installation) return planFiles(target, personas, []);
  const plan = planFiles(target, personas, [
    await skillFile(installation, personas),
    ...(installation.files?.() ?? []),
  ]);
  const edits = installation.settings().map((file): Change => {
    const document = openSettings(file, plan.receipt);
    const outdated = addEntries(document, file);
    plan.receipt.files[file.path] = document.receipt;
    return { path: file.path, before: document.original, after: document.result, outdated, shared: true };
  });
  // Settings go first: theirs is the write that a read-only link or a running harness is likeliest to stop.
  return { ...plan, changes: [...edits, ...plan.changes] };
}

/** `kept` names entries that are as ljos writes them, and that it did not write. */
export function planOffboard(target: Target): Plan & { kept: string[] } {
  const { installation, name } = target;
  const receipt = readReceipt(name);
  const kept: string[] = [];
  // A file that never held ljos is none of its business, even if it does not parse.
  const settings = (installation?.settings() ?? []).filter(({ path }) => path in receipt.files || mentionsLjos(path));
  const edits = settings.map((file): Change => {
    const document = openSettings(file, receipt);
    removeEntries(document, file);
    kept.push(...entriesLeft(document, file).map((entry) => `${entry} in ${shortPath(file.path)}`));
    delete receipt.files[file.path];
    return { path: file.path, before: document.original, after: document.result, outdated: [], shared: true };
  });
  const files = (installation?.files?.() ?? []).flatMap(({ part, path }) => removeOwn(part, path));
  const skill = installation ? removeOwn("skill", skillPath(installation)) : [];
  const changes = [...edits, ...files, ...skill, ...removeDefinitions(target)];
  return { target, changes, taken: [], kept, receipt: { ...receipt, offboarded: true } };
}

const mentionsLjos = (path: string): boolean => existsSync(path) && readFileSync(path).includes("ljos");

export function openSettings(file: SettingsFile, receipt: Receipt): SettingsDocument {
  return new SettingsDocument(file, receipt.files[file.path] ?? { rules: [], filled: [] });
}

/** The receipt is written before an entry goes in and after it has come out, so a crash leaves none unaccounted for. */
export function carryOut({ target, changes, receipt }: Plan): void {
  if (receipt.offboarded) {
    for (const change of changes) apply(change);
    removeFolders(receipt.folders);
    writeReceipt(target.name, { ...receipt, folders: receipt.folders.filter(existsSync) });
    return;
  }
  const folders = changes.filter(isReal).flatMap(({ path }) => missingFolders(path));
  writeReceipt(target.name, { ...receipt, folders: [...new Set([...receipt.folders, ...folders])] });
  for (const change of changes) apply(change);
}

function planFiles(target: Target, personas: readonly Persona[], others: readonly OwnFile[]): Plan {
  const definitions = definitionFiles(target, personas);
  const receipt = { ...readReceipt(target.name), offboarded: undefined };
  const plan: Plan = { target, changes: removeDefinitions(target, definitions), taken: [], receipt };
  for (const file of [...definitions, ...others]) {
    const change = writeOwn(file);
    if (change) plan.changes.push(change);
    else plan.taken.push(file);
  }
  return plan;
}
