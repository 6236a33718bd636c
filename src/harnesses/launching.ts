// What the built-in runners share.
import { existsSync, realpathSync } from "node:fs";
import { asNumber, asObject, type JsonObject, parseObject } from "../system/json.ts";
import type { HeadlessRequest } from "./runner.ts";

/** One word, so that no model's name is read as a flag. */
export const modelFlag = (model: string | undefined): string[] => (model ? [`--model=${model}`] : []);

/** A prompt as the last argument, where it cannot be read as a flag. */
export const lastArgument = (prompt: string | undefined): string[] => (prompt ? ["--", prompt] : []);

/**
 * The brief for a run that starts in its empty scratch folder. A harness looks for a project's configuration where it
 * starts, and most have no switch that turns all of it off.
 */
export function briefFromOutside({ cwd, prompt }: HeadlessRequest): string {
  return `The folder under review is ${cwd}. You start outside it, so read its files by absolute path.\n\n${prompt}`;
}

/** A folder's path as a harness that starts in it sees it. */
export const realPath = (dir: string): string => (existsSync(dir) ? realpathSync(dir) : dir);

/** The objects in output that holds one a line. Other lines are skipped. */
export const jsonLines = (output: string): JsonObject[] =>
  output
    .split("\n")
    .map(parseObject)
    .filter((object) => object !== undefined);

/** The sum of these fields over the objects, or nothing when none of them is a number. */
export function total(objects: unknown[], ...keys: string[]): number | undefined {
  const numbers = objects.flatMap((object) => keys.flatMap((key) => asNumber(asObject(object)[key]) ?? []));
  return numbers.length ? numbers.reduce((sum, number) => sum + number) : undefined;
}
