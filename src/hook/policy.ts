import type { HookEvent } from "../harnesses/dialect.ts";
import { personaOfAgentType, seatFromEnv } from "../identity/voice.ts";

/** Why a tool call must not go on, if it must not. */
export function objection({ tool, agentType }: HookEvent): string | undefined {
  if (tool?.kind === "edit") {
    const persona = personaOfAgentType(agentType) ?? seatFromEnv();
    return (
      persona && `${persona} is a reviewer and edits nothing. Say what should change in your reason or your reply.`
    );
  }
  if (tool?.kind === "spawn" && tool.inheritsConversation && personaOfAgentType(tool.agentType)) {
    return `A persona must not inherit this conversation. Spawn ${tool.agentType} again with fork_turns="none".`;
  }
  return undefined;
}
