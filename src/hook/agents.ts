import type { Dialect, HookEvent } from "../harnesses/dialect.ts";
import { markAgent, takeBriefMark } from "../identity/marks.ts";
import { hookAncestors } from "../identity/note.ts";
import { sessionOf } from "../identity/voice.ts";
import type { JsonObject } from "../system/json.ts";
import { openRuntimeDir } from "../system/runtime.ts";

/** Marks a persona's start or stop. One that was briefed and stops without casting is sent back, once. */
export async function noteAgent(dialect: Dialect, event: HookEvent, persona: string): Promise<JsonObject | undefined> {
  // Without its id, a subagent that shares a session would be marked as its parent.
  if (!event.agent && (dialect.hidesSubagents || dialect.variables.agent)) return undefined;
  const [dir, chain] = await Promise.all([openRuntimeDir(true), hookAncestors(dialect)]);
  if (!dir) return undefined;
  const stopping = event.kind === "agent-stop";
  const owed = stopping ? takeBriefMark(dir, sessionOf(event)) : undefined;
  const sendBack = owed && !event.sentBack ? dialect.replies.sendBack : undefined;
  markAgent(dir, {
    session: event.session,
    agent: event.agent,
    persona,
    process: chain.at(-1) ?? "",
    stoppedAt: stopping && !sendBack ? Date.now() : undefined,
  });
  return sendBack?.(
    `You read the brief for ${owed} and cast no ballot. Cast it now as the brief says, or abstain with a reason.`,
  );
}
