// Where a persona's pane and its tasks are kept. The hook loads this file.
import { stateDir } from "./paths.ts";

/** A task's record is `json`. Each of the others is there once the task has got that far. */
export type TaskMark = "json" | "queued" | "handed" | "received" | "answered";

export const homesDir = (): string => `${stateDir()}/personas`;
export const personaHome = (persona: string): string => `${homesDir()}/${persona}`;
export const taskFile = (persona: string, task: string): string => `${personaHome(persona)}/inbox/${task}.md`;
export const marksDir = (persona: string): string => `${personaHome(persona)}/tasks`;
export const markFile = (persona: string, task: string, mark: TaskMark): string =>
  `${marksDir(persona)}/${task}.${mark}`;
