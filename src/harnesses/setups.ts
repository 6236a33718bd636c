import { runner as claude } from "./claude/runner.ts";
import { runner as codex } from "./codex/runner.ts";
import { runner as cursor } from "./cursor/runner.ts";
import { runner as gemini } from "./gemini/runner.ts";
import { runner as grok } from "./grok/runner.ts";
import { runner as opencode } from "./opencode/runner.ts";
import type { Runner } from "./runner.ts";

export interface HarnessSetup {
  name: string;
  runner: Runner;
}

/** The built-in harnesses, in the order in which personas are spread over them. */
export const SETUPS: readonly HarnessSetup[] = Object.entries({ claude, grok, cursor, codex, gemini, opencode }).map(
  ([name, runner]) => ({ name, runner }),
);
