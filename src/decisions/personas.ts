import { PERSONA_NAME } from "../identity/persona-name.ts";
import { badInput } from "../system/errors.ts";
import { listDir, readText, writeAtomic } from "../system/files.ts";
import { configDir } from "../system/paths.ts";
import { fold, oneLine } from "../system/text.ts";
import { BUILT_IN_PERSONAS } from "./built-in-personas.ts";
import { editPersonaFile, type PersonaFields, parsePersonaFile } from "./persona-file.ts";

export interface Persona {
  name: string;
  view: string;
  about: string[];
  runner?: string;
  model?: string;
  /** A shell command whose exit code is the ballot. A check has no view and gets no agent file. */
  check?: string;
  builtIn: boolean;
  retired: boolean;
}

/** A folder of persona files: the user's own, or a team's. */
export interface PersonaFolder {
  path: string;
  files: readonly string[];
  read(file: string): string | Promise<string>;
  withBuiltIns: boolean;
  /** A name that it does not hold is looked up among the user's own. */
  orOwn?: boolean;
}

const personasDir = (): string => `${configDir()}/personas`;

export function folderOnDisk(path: string, withBuiltIns: boolean): PersonaFolder {
  return { path, files: listDir(path), read: (file) => readText(`${path}/${file}`) ?? "", withBuiltIns };
}

const ownFolder = (): PersonaFolder => folderOnDisk(personasDir(), true);

/** The personas that are not retired, by name. */
export async function listPersonas(folder: PersonaFolder = ownFolder()): Promise<Persona[]> {
  const personas = await Promise.all(namesIn(folder).map((name) => load(folder, name)));
  return personas.filter(({ retired }) => !retired);
}

/** A persona by any spelling of its name. One that is unknown or retired is refused, with the valid names. */
export async function requirePersona(name: string, folder: PersonaFolder = ownFolder()): Promise<Persona> {
  const persona = await findPersona(name, folder);
  if (persona && !persona.retired) return persona;
  const valid = (await listPersonas(folder)).map((other) => other.name);
  const problem = persona ? `The persona ${persona.name} is retired.` : `There is no persona "${oneLine(name, 60)}".`;
  throw badInput(
    `${problem} The personas are: ${valid.join(", ") || "none"}. \`ljos persona NAME --view TEXT\` adds one.`,
  );
}

export async function findPersona(name: string, folder: PersonaFolder = ownFolder()): Promise<Persona | undefined> {
  if (namesIn(folder).includes(fold(name))) return load(folder, fold(name));
  return folder.orOwn ? findPersona(name) : undefined;
}

/** Changes the given fields of a persona, or makes it. */
export async function savePersona(given: string, changes: PersonaFields): Promise<Persona> {
  const name = fold(given);
  if (!PERSONA_NAME.test(name)) throw badName(`"${oneLine(given, 60)}"`);
  const path = `${personasDir()}/${fileOf(ownFolder(), name) ?? `${name}.md`}`;
  const text = await editPersonaFile(readText(path) ?? "", path, changes);
  const persona = toPersona(name, parsePersonaFile(text, path), true);
  if (!persona.view && !persona.check && !persona.retired) {
    throw badInput(`${name} needs a view or a check: give --view TEXT or --check COMMAND.`);
  }
  writeAtomic(path, text);
  return persona;
}

function namesIn(folder: PersonaFolder): string[] {
  const names = folder.files.filter(isPersonaFile).map(nameOf);
  return [...new Set([...(folder.withBuiltIns ? Object.keys(BUILT_IN_PERSONAS) : []), ...names])].sort();
}

async function load(folder: PersonaFolder, name: string): Promise<Persona> {
  const file = fileOf(folder, name);
  const path = `${folder.path}/${file}`;
  if (!PERSONA_NAME.test(name)) throw badName(`The name of ${path}`);
  const persona = toPersona(name, file ? parsePersonaFile(await folder.read(file), path) : {}, folder.withBuiltIns);
  if (persona.view || persona.check || persona.retired) return persona;
  throw badInput(`${path} has no view and no \`check\`. Write the view below the front matter, or delete the file.`);
}

function toPersona(name: string, fields: PersonaFields, withBuiltIns: boolean): Persona {
  const builtIn = withBuiltIns && Object.hasOwn(BUILT_IN_PERSONAS, name) ? BUILT_IN_PERSONAS[name] : undefined;
  const { view = builtIn?.view ?? "", about = builtIn?.about ?? [], retired = false, runner, model, check } = fields;
  return { name, view, about, runner, model, check, builtIn: builtIn !== undefined, retired };
}

function fileOf({ path, files }: PersonaFolder, name: string): string | undefined {
  const [file, twin] = files.filter((other) => isPersonaFile(other) && nameOf(other) === name);
  if (twin) throw badInput(`${path} holds both ${file} and ${twin}, which name one persona. Remove one.`);
  return file;
}

const isPersonaFile = (file: string): boolean => /^(?![.#~]|readme\.md$).*\.md$/i.test(file);
const nameOf = (file: string): string => fold(file.slice(0, -".md".length));

function badName(subject: string): Error {
  return badInput(
    `${subject} is not a persona's name. Use up to 32 letters, digits, - and _, starting with a letter or digit.`,
  );
}
