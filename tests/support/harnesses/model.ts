// A scripted model on loopback.
import type { Sandbox } from "../sandbox.ts";
import type { Call, Driver, Json, Message, ModelRequest, Reply, Step, Tools, ToolUse } from "./driver.ts";

/** One request to the model. */
export interface Conversation extends ModelRequest {
  /** Everything that the model was sent: instructions, prompts, its own answers and the tools' results. */
  text: string;
  /** What the user has said since the model's last final answer. */
  prompt: string;
  /** The calls made since then, with their results. */
  calls: Call[];
  /** The request as the vendor's API got it. */
  body: Json;
}

export type Move = { say: string } | { fail: string } | ToolUse[];

export function startModel(box: Sandbox, { api, tools }: Driver, next: (conversation: Conversation) => Move) {
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    idleTimeout: 0,
    async fetch(http) {
      const body = await http.json().catch(() => ({}));
      const request = api.read(decodeURIComponent(new URL(http.url).pathname), body);
      if (request instanceof Response) return request;
      const send = (reply: Partial<Reply>) => api.write({ text: "", calls: [], ...reply }, request, body);
      if (request.aside) return send({ text: "ok" });
      const move = next(toConversation(request, body));
      if (Array.isArray(move)) return send({ calls: move.map(withId) });
      if ("fail" in move) {
        return Response.json(
          { error: { type: "invalid_request_error", code: 400, message: move.fail } },
          { status: 400 },
        );
      }
      const finish = tools.finish?.(move.say, request.tools);
      return send(finish ? { calls: [withId(finish)] } : { text: move.say });
    },
  });
  box.onRemove(() => server.stop(true));
  return server.url.origin;
}

export const withId = (use: ToolUse): Call => ({ id: `call_${crypto.randomUUID().slice(0, 8)}`, ...use });

export function toMove(step: Step, tools: Tools, offered: string[]): Move {
  if ("say" in step || "fail" in step) return step;
  if ("shell" in step) return [tools.shell(step.shell, step.input ?? {}, offered)];
  if ("mcp" in step) return [tools.mcp(step.server ?? "ljos", step.mcp, step.input ?? {}, offered)];
  if ("edit" in step) return [tools.edit(step.edit, offered)];
  if ("read" in step) return [tools.read(step.read, offered)];
  return [{ tool: step.tool, input: step.input ?? {} }];
}

/** Gemini CLI puts the tool's name before the id. */
export const resultOf = (id: string, messages: Message[]) =>
  messages.find((message) => message.role === "tool" && message.id.endsWith(id))?.text;

function toConversation(request: ModelRequest, body: Json): Conversation {
  const { messages } = request;
  const turn = messages.slice(messages.findLastIndex((one) => one.role === "assistant" && !one.calls.length) + 1);
  const calls = turn.flatMap((message) => (message.role === "assistant" ? message.calls : []));
  return {
    ...request,
    text: messages.map((message) => message.text).join("\n"),
    prompt: turn.flatMap((message) => (message.role === "user" ? message.text : [])).join("\n"),
    calls: calls.map((call) => ({ ...call, result: resultOf(call.id, turn) })),
    body,
  };
}
