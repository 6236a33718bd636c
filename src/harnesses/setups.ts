import { runner as claude } from "./claude/runner.ts";
import { runner as codex } from "./codex/runner.ts";
import { runner as cursor } from "./cursor/runner.ts";
import { runner as gemini } from "./gemini/runner.ts";
import { runner as grok } from "./grok/runner.ts";
import type { Installation } from "./installation.ts";
import { runner as opencode } from "./opencode/runner.ts";
import type { Runner } from "./runner.ts";

export interface HarnessSetup {
  name: string;
  runner: Runner;
  /** Loaded only by the commands that write or check a harness's files. */
  load(): Promise<{ installation: Installation }>;
}

/** The built-in harnesses, in the order in which personas are spread over them. */
export const SETUPS: readonly HarnessSetup[] = [
  { name: "claude", runner: claude, load: () => import("./claude/setup.ts") },
  { name: "grok", runner: grok, load: () => import("./grok/setup.ts") },
  { name: "cursor", runner: cursor, load: () => import("./cursor/setup.ts") },
  { name: "codex", runner: codex, load: () => import("./codex/setup.ts") },
  { name: "gemini", runner: gemini, load: () => import("./gemini/setup.ts") },
  { name: "opencode", runner: opencode, load: () => import("./opencode/setup.ts") },
];

export const allInstallations = (): Promise<Installation[]> =>
  Promise.all(SETUPS.map(async ({ load }) => (await load()).installation));
