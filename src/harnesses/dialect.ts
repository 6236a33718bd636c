// What ljos needs to know of a harness to tell who is calling. The hook loads every dialect, so they import no library.
import type { JsonObject } from "../system/json.ts";

/** A conversation. `agent` is set only for a subagent that shares its parent's session id. */
export interface Conversation {
  session: string;
  agent: string;
}

export type ToolCall =
  | { kind: "shell"; line: string; background: boolean }
  | { kind: "mcp"; server: string; name: string }
  | { kind: "edit" }
  | { kind: "spawn"; agentType: string; inheritsConversation: boolean }
  | { kind: "other" };

/** A hook payload in terms that are the same for every harness. For a start or a stop, the conversation is the agent's. */
export interface HookEvent extends Conversation {
  kind: "before-tool" | "after-tool" | "agent-start" | "agent-stop" | "prompt" | "other";
  agentType?: string;
  model?: string;
  callId?: string;
  tool?: ToolCall;
  prompt?: string;
  /** This stop follows one that a hook sent back. */
  sentBack?: boolean;
}

/** What a harness says about an MCP call in its `_meta`. */
export interface CallMeta {
  callId?: string;
  conversation?: Conversation;
  model?: string;
}

/** A file of the user's own in which MCP servers are listed by name under `key`. */
export interface ServerList {
  path: string;
  format: "json" | "jsonc" | "toml";
  key: string;
}

export interface HookReplies {
  /** Lets the call go on. Most harnesses take silence for that. */
  pass?(event: HookEvent | undefined): JsonObject;
  deny(reason: string): JsonObject;
  /** Makes a subagent that is stopping carry on. */
  sendBack?(reason: string): JsonObject;
  /** Adds the `_call` argument to an MCP call, for a harness that puts no id in `_meta`. */
  nameCall?(payload: JsonObject, call: string): JsonObject | undefined;
}

export interface Dialect {
  name: string;
  /** What its process is called in the process table. */
  processNames: readonly string[];
  variables: {
    /** Set for every command that the harness starts. */
    present: string;
    session?: string;
    /** Names the subagent, or repeats the session for the main agent. */
    agent?: string;
    /** Names the tool call that started a command. */
    call?: string;
    /** The harness's own pid. */
    pid?: string;
    /** Every variable that ties a process to a session. A run that ljos starts gets none of its launcher's. */
    all(): RegExp;
  };
  /** Its subagents share the session variable, and nothing in their environment tells them from the parent. */
  hidesSubagents?: boolean;
  /** Another harness whose hooks this one runs too, with payloads of its own. */
  runsHooksOf?: string;
  recognises(payload: JsonObject): boolean;
  read(payload: JsonObject): HookEvent;
  readMeta?(meta: JsonObject): CallMeta | undefined;
  replies: HookReplies;
  serverLists(): ServerList[];
}
