import type { SetupResult } from "../ops/agents.ts";
import type { Output } from "./command.ts";
import { statusOutput } from "./layout.ts";

export const DRY_RUN = { type: "boolean", description: "Show the diff and write nothing" } as const;

export function setupOutput(result: SetupResult): Output {
  const output = statusOutput(result.rows, result);
  return result.diff ? { ...output, text: `${result.diff}\n${output.text}` } : output;
}
