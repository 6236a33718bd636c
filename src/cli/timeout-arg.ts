import { DEFAULT_TIMEOUT_S } from "../ops/context.ts";
import type { Arg } from "./command.ts";

/** The `--timeout` of a command that can `--wait`. */
export const TIMEOUT_ARG = {
  type: "string",
  as: "seconds",
  valueHint: "SECONDS",
  description: `How long to wait; ${DEFAULT_TIMEOUT_S} by default`,
} as const satisfies Arg;
