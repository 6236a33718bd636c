// The hook loads this file, so it imports no built-in module: each one costs start-up time.
import { failed } from "./errors.ts";

export function homeDir(): string {
  const home = process.env.HOME || process.getBuiltinModule("node:os").homedir();
  if (!home) throw failed("HOME is not set. Set it to your home folder.");
  return home;
}

/** The folder that a variable names, else a default under the home folder. A relative path counts as unset. */
export function dirFromEnv(variable: string, underHome: string): string {
  const dir = process.env[variable];
  return dir?.startsWith("/") ? dir : `${homeDir()}/${underHome}`;
}

export const configDir = (): string => `${dirFromEnv("XDG_CONFIG_HOME", ".config")}/ljos`;
export const dataDir = (): string => `${dirFromEnv("XDG_DATA_HOME", ".local/share")}/ljos`;
export const stateDir = (): string => `${dirFromEnv("XDG_STATE_HOME", ".local/state")}/ljos`;

export const expandHome = (path: string): string => path.replace(/^~(?=\/|$)/, () => homeDir());

/** A path as people write it, with `~` for the home folder. */
export function shortPath(path: string): string {
  const home = homeDir();
  return path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Whether a command word starts ljos: by its usual name, or by the name that this binary was given. */
export function isLjosProgram(word: string): boolean {
  const name = baseName(word);
  return name === "ljos" || name === baseName(process.execPath);
}
