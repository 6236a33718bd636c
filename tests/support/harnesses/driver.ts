// What each harness supplies, so that one scripted model can drive them all.
import type { Sandbox } from "../sandbox.ts";

/** JSON in a vendor's own shape. */
// biome-ignore lint/suspicious/noExplicitAny: each driver knows its own
export type Json = any;

/** Something that the model does in one turn. */
export type Step =
  | { shell: string; input?: object }
  /** A tool of the server `ljos`, such as `ljos_vote`. */
  | { mcp: string; input?: object; server?: string }
  /** Creates the file at this absolute path with the harness's own edit tool, offered or not. */
  | { edit: string }
  /** Reads the file at this absolute path with the harness's own tool. */
  | { read: string }
  /** Any tool, by the harness's name for it. */
  | { tool: string; input?: object }
  /** The final answer. Later steps run only if the harness sends the agent back. */
  | { say: string }
  /** The model's API refuses the request with these words. */
  | { fail: string };

export const EDITED = "edited by the model\n";
export const USAGE = { input: 100, output: 20 };

export interface ToolUse {
  tool: string;
  input: Json;
}

export interface Call extends ToolUse {
  id: string;
  /** What the harness told the model. Absent when it never came back to the model. */
  result?: string;
}

export type Message =
  | { role: "system" | "user"; text: string }
  | { role: "assistant"; text: string; calls: Call[] }
  | { role: "tool"; id: string; text: string };

export interface ModelRequest {
  model: string;
  tools: string[];
  messages: Message[];
  /** A request beside the conversation, such as for its title. */
  aside: boolean;
}

export interface Reply {
  text: string;
  calls: Call[];
}

/** A vendor's model API. */
export interface Api {
  /** Reads a request for the model's next turn, or answers any other request outright. */
  read(path: string, body: Json): ModelRequest | Response;
  write(reply: Reply, request: ModelRequest, body: Json): Response;
}

/** Each takes the names of the tools on offer last. */
export interface Tools {
  shell(line: string, input: object, offered: string[]): ToolUse;
  mcp(server: string, name: string, input: object, offered: string[]): ToolUse;
  edit(path: string, offered: string[]): ToolUse;
  read(path: string, offered: string[]): ToolUse;
  spawn(type: string, prompt: string, input: object, index: number): ToolUse;
  /** Where a spawn returns at once: the call that waits, or nothing when all the subagents have reported. */
  wait?(spawns: Call[], request: ModelRequest): ToolUse | undefined;
  /** Where a subagent ends with a call and not with text. */
  finish?(text: string, offered: string[]): ToolUse | undefined;
}

export interface Driver {
  api: Api;
  tools: Tools;
  /** Points the harness at the model, gets it past its first run, and switches off telemetry and updates. */
  prepare(box: Sandbox, url: string): void;
  /** Records what a user's "yes" to the harness's question about this folder would. */
  trustFolder(box: Sandbox, dir: string): void;
  /** Records a user's approval of the hooks now in place, where the harness asks for one. */
  reviewHooks?(box: Sandbox): Promise<void>;
  /** The arguments for one run of the main agent, with default permissions. */
  args(prompt: string): string[];
}

export const textOf = (content: Json): string =>
  typeof content === "string" ? content : (content ?? []).map((part: Json) => part.text ?? "").join("\n");

export const notFound = () => new Response("not found", { status: 404 });

export function eventStream(events: Json[]) {
  const frames = events.map((event) => {
    const data = typeof event === "string" ? event : JSON.stringify(event);
    return `${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`;
  });
  return new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } });
}

/** Changes a JSON file in the sandbox, which need not exist yet. */
export function editJson(box: Sandbox, path: string, change: (value: Json) => unknown) {
  const value = box.exists(path) ? JSON.parse(box.read(path)) : {};
  change(value);
  box.write(path, value);
}

/** Adds a table to a TOML file in the sandbox, unless it is there. */
export function addTable(box: Sandbox, path: string, header: string, body: string) {
  const text = box.exists(path) ? box.read(path) : "";
  if (!text.includes(`[${header}]`)) box.write(path, `${text}\n[${header}]\n${body}\n`);
}
