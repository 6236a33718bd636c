import {
  type Api,
  type Driver,
  EDITED,
  editJson,
  eventStream,
  type Json,
  type Message,
  notFound,
  textOf,
  USAGE,
} from "./driver.ts";

const KEY = "dummy";

const messagesApi: Api = {
  read(path, body) {
    if (path === "/v1/messages/count_tokens") return Response.json({ input_tokens: 1 });
    if (path !== "/v1/messages") return notFound();
    const tools = (body.tools ?? []).map((tool: Json) => tool.name);
    const messages = [{ role: "system", text: textOf(body.system) }, ...body.messages.flatMap(toMessages)];
    return { model: body.model, tools, messages, aside: !tools.length };
  },

  write({ text, calls }, { model }, body) {
    const uses = calls.map(({ id, tool, input }) => ({ type: "tool_use", id, name: tool, input }));
    const content: Json[] = uses.length ? uses : [{ type: "text", text }];
    const stop_reason = uses.length ? "tool_use" : "end_turn";
    const usage = { input_tokens: USAGE.input, output_tokens: USAGE.output };
    const message = { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant", model, usage };
    if (!body.stream) return Response.json({ ...message, content, stop_reason });
    const blocks = content.flatMap((block, index) => {
      const [start, delta] = uses.length
        ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(block.input) }]
        : [{ text: "" }, { type: "text_delta", text }];
      return [
        { type: "content_block_start", index, content_block: { ...block, ...start } },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    });
    return eventStream([
      { type: "message_start", message: { ...message, content: [], stop_reason: null } },
      ...blocks,
      { type: "message_delta", delta: { stop_reason }, usage },
      { type: "message_stop" },
    ]);
  },
};

function toMessages({ role, content }: Json): Message[] {
  const blocks = (type: string): Json[] => (Array.isArray(content) ? content.filter((one) => one.type === type) : []);
  const text = textOf(content);
  if (role === "assistant") {
    return [{ role, text, calls: blocks("tool_use").map(({ id, name, input }) => ({ id, tool: name, input })) }];
  }
  const results = blocks("tool_result").map(
    (block): Message => ({ role: "tool", id: block.tool_use_id, text: textOf(block.content) }),
  );
  return [...results, { role, text }];
}

/**
 * In a terminal it asks "Trust this folder?" (Enter means no) unless the folder, or one above it, is trusted; a first
 * prompt waits behind that. It starts in auto mode, where allow-listed calls run and spawning stalls against a mock.
 */
export const claude: Driver = {
  api: messagesApi,
  tools: {
    shell: (command, input) => ({ tool: "Bash", input: { command, ...input } }),
    mcp: (server, name, input) => ({ tool: `mcp__${server}__${name}`, input }),
    edit: (file_path) => ({ tool: "Write", input: { file_path, content: EDITED } }),
    read: (file_path) => ({ tool: "Read", input: { file_path } }),
    spawn: (type, prompt, input) => ({
      tool: "Agent",
      input: { description: type, subagent_type: type, prompt, run_in_background: false, ...input },
    }),
  },

  prepare(box, url) {
    Object.assign(box.env, {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_TMPDIR: box.env.TMPDIR,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_AUTOUPDATER: "1",
    });
    editJson(box, ".claude.json", (state) =>
      Object.assign(state, { hasCompletedOnboarding: true, customApiKeyResponses: { approved: [KEY], rejected: [] } }),
    );
  },

  trustFolder(box, dir) {
    editJson(box, ".claude.json", (state) => {
      state.projects = { ...state.projects, [dir]: { ...state.projects?.[dir], hasTrustDialogAccepted: true } };
    });
  },

  args: (prompt) => ["-p", prompt, "--output-format", "json"],
};
