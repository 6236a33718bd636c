// Claude Code's hook format, which several other harnesses follow in part.
import { asText, type JsonObject } from "../system/json.ts";
import type { HookEvent, HookReplies, ToolCall } from "./dialect.ts";

const KINDS = new Map<unknown, HookEvent["kind"]>([
  ["PreToolUse", "before-tool"],
  ["PostToolUse", "after-tool"],
  ["PostToolUseFailure", "after-tool"],
  ["SubagentStart", "agent-start"],
  ["SubagentStop", "agent-stop"],
  ["UserPromptSubmit", "prompt"],
]);

export function readClaudeFormat(payload: JsonObject, tool: ToolCall): HookEvent {
  const agent = payload.agent_id ?? "";
  return {
    kind: KINDS.get(payload.hook_event_name) ?? "other",
    // An id of an unknown shape still says that this is not the parent.
    session: typeof agent === "string" ? (asText(payload.session_id) ?? "") : "",
    agent: typeof agent === "string" ? agent : "unknown",
    agentType: asText(payload.agent_type),
    model: asText(payload.model),
    callId: asText(payload.tool_use_id),
    tool,
    prompt: asText(payload.prompt),
    sentBack: payload.stop_hook_active === true,
  };
}

export const claudeReplies: HookReplies = {
  deny: (reason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
  }),
  sendBack: (reason) => ({ decision: "block", reason }),
};

/** Splits `mcp__SERVER__NAME` at the last `__`, so that SERVER may hold one. */
export function mcpPrefixedTool(toolName: string): { server: string; name: string } | undefined {
  const [, server, name] = /^mcp__(.+)__(.+)$/s.exec(toolName) ?? [];
  return server && name ? { server, name } : undefined;
}

export function shellCall(line: unknown, background = false): ToolCall {
  return typeof line === "string" ? { kind: "shell", line, background } : { kind: "other" };
}

export function mcpCall(toolName: string): ToolCall {
  const tool = mcpPrefixedTool(toolName);
  return tool ? { kind: "mcp", ...tool } : { kind: "other" };
}
