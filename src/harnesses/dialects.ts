import type { JsonObject } from "../system/json.ts";
import { dialect as claude } from "./claude/dialect.ts";
import { dialect as codex } from "./codex/dialect.ts";
import { dialect as cursor } from "./cursor/dialect.ts";
import type { Dialect } from "./dialect.ts";
import { dialect as gemini } from "./gemini/dialect.ts";
import { dialect as grok } from "./grok/dialect.ts";
import { dialect as opencode } from "./opencode/dialect.ts";

/** Claude Code comes last, because the others' payloads also have its fields. */
export const DIALECTS: readonly Dialect[] = [grok, cursor, codex, gemini, opencode, claude];

/** The harness that sent a payload. A name on the hook's line decides, unless another harness is borrowing that line. */
export function dialectFor(payload: JsonObject, named: string | undefined): Dialect | undefined {
  let seen: Dialect | undefined;
  let stated: Dialect | undefined;
  for (const dialect of DIALECTS) {
    if (!seen && dialect.recognises(payload)) seen = dialect;
    if (dialect.name === named) stated = dialect;
  }
  return stated && seen?.runsHooksOf !== named ? stated : seen;
}
