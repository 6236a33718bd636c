// What the built-in set-ups share.
import { stringify } from "yaml";
import type { JsonObject } from "../system/json.ts";
import { shellQuote } from "../system/text.ts";
import type { Agent, Definition } from "./installation.ts";

/** The commands that a persona runs without a prompt. Each is also the MCP tool `ljos_VERB`. */
export const PERSONA_VERBS = ["brief", "vote", "reply"] as const;

/** Those of them that a subagent needs. Only a pane has tasks to reply to. */
export const SUBAGENT_VERBS = ["brief", "vote"] as const;

export const HOOK_TIMEOUT_S = 5;

export const hookLine = (harness: string): string => `${shellQuote(process.execPath)} hook --harness ${harness}`;

/** A line that `hookLine` gave, for a binary at any path. It captures that path, with its quotes. */
export const HOOK_LINE = /^(\/[^\s']*|'\/(?:[^']|'\\'')*') hook --harness [a-z]+(?: \|\| true)?$/;

export const serverCommand = (...flags: string[]): { command: string; args: string[] } => ({
  command: process.execPath,
  args: ["mcp", ...flags],
});

/** An entry in Claude Code's form, which Grok Build, Codex and Gemini CLI follow. */
export function hookGroup(command: string, matcher?: string, extra: JsonObject = {}): JsonObject {
  return { ...(matcher && { matcher }), hooks: [{ type: "command", command, timeout: HOOK_TIMEOUT_S, ...extra }] };
}

export function frontMatter(fields: JsonObject, body: string): string {
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n\n${body}\n`;
}

/** The Markdown definition that most harnesses read, with a harness's own fields. */
export function markdownDefinition({ name, description, model, instructions }: Agent, own: JsonObject): Definition {
  return { extension: "md", text: frontMatter({ name, description, model, ...own }, instructions) };
}

/** Commands and no edit tool, in Grok Build's terms. The harnesses that share its definition ignore the key. */
export const EXECUTE_ONLY = { capabilityMode: "execute" };

export function claudeFormatProbe(session: string, line: string, tool = "Bash"): JsonObject {
  const call = { tool_name: tool, tool_input: { command: line }, tool_use_id: session };
  return { hook_event_name: "PreToolUse", session_id: session, ...call };
}
