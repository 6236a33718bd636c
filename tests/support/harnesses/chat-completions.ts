// The Chat Completions API, which Grok Build and opencode both speak.
import { type Api, eventStream, type Json, type Message, notFound, textOf, USAGE } from "./driver.ts";

export const chatCompletions: Api = {
  read(path, body) {
    if (path.endsWith("/models")) {
      const data = ["mock", "other"].map((id) => ({ id, object: "model", context_window: 10_000_000 }));
      return Response.json({ object: "list", data });
    }
    if (!path.endsWith("/chat/completions")) return notFound();
    const tools = (body.tools ?? []).map((tool: Json) => tool.function?.name);
    // Grok asks for a title through a single tool.
    return { model: body.model, tools, messages: body.messages.map(toMessage), aside: tools.length < 2 };
  },

  write({ text, calls }, { model }) {
    const chunk = (delta: object, finish_reason: string | null) => ({
      id: "chat",
      object: "chat.completion.chunk",
      created: 1,
      model,
      choices: [{ index: 0, delta, finish_reason }],
    });
    const tool_calls = calls.map(({ id, tool, input }, index) => ({
      index,
      id,
      type: "function",
      function: { name: tool, arguments: JSON.stringify(input) },
    }));
    const { input, output } = USAGE;
    const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
    return eventStream([
      chunk({ role: "assistant", ...(calls.length ? { tool_calls } : { content: text }) }, null),
      { ...chunk({}, calls.length ? "tool_calls" : "stop"), usage },
      "[DONE]",
    ]);
  },
};

function toMessage({ role, content, tool_call_id, tool_calls }: Json): Message {
  const text = textOf(content);
  if (role === "tool") return { role, id: tool_call_id, text };
  if (role !== "assistant") return { role: role === "user" ? role : "system", text };
  const calls = (tool_calls ?? []).map(({ id, function: call }: Json) => ({
    id,
    tool: call.name,
    input: JSON.parse(call.arguments),
  }));
  return { role, text, calls };
}
