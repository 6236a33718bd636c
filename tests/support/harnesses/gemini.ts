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

const ROUTE = JSON.stringify({ complexity_reasoning: "scripted", complexity_score: 99 });

const generateContent: Api = {
  read(path, body) {
    const [, model, method] = /\/models\/(.+):(\w+)$/.exec(path) ?? [];
    if (method === "countTokens") return Response.json({ totalTokens: 1 });
    // Unstreamed requests are the router's and the loop detector's, which want JSON.
    if (method === "generateContent") return Response.json(answer([{ text: ROUTE }], model));
    if (method !== "streamGenerateContent") return notFound();
    const tools = (body.tools ?? []).flatMap((tool: Json) => tool.functionDeclarations ?? []);
    const system = { role: "system", text: textOf(body.systemInstruction?.parts) };
    const messages = [system, ...body.contents.flatMap(toMessages)];
    return { model, tools: tools.map((tool: Json) => tool.name), messages, aside: false };
  },

  write({ text, calls }, { model }) {
    const parts = calls.map(({ id, tool, input }) => ({ functionCall: { id, name: tool, args: input } }));
    return eventStream([answer(parts.length ? parts : [{ text }], model)]);
  },
};

function answer(parts: object[], modelVersion: string) {
  const { input, output } = USAGE;
  return {
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: input, candidatesTokenCount: output, totalTokenCount: input + output },
    modelVersion,
  };
}

function toMessages({ role, parts }: Json): Message[] {
  const all = (key: string): Json[] => parts.flatMap((part: Json) => part[key] ?? []);
  const text = textOf(parts);
  if (role === "model") {
    const calls = all("functionCall").map(({ id, name, args }) => ({ id, tool: name, input: args }));
    return [{ role: "assistant", text, calls }];
  }
  const results = all("functionResponse").map(
    ({ id, response }): Message => ({ role: "tool", id, text: response.output ?? response.error ?? "" }),
  );
  return [...results, { role: "user", text }];
}

/**
 * In a terminal it asks "Do you trust the files in this folder?" in any untrusted folder, and shows "Type your message"
 * before it has finished starting. Headless, it offers only the tools that a policy allows or that never prompt.
 */
export const gemini: Driver = {
  api: generateContent,
  tools: {
    shell: (command, input) => ({ tool: "run_shell_command", input: { command, ...input } }),
    // An agent's private server may go by another name.
    mcp: (server, name, input, offered) => {
      const exact = `mcp_${server}_${name}`;
      const own = offered.find((tool) => tool === exact) ?? offered.find((tool) => tool.endsWith(`_${name}`));
      return { tool: own ?? exact, input };
    },
    edit: (file_path) => ({ tool: "write_file", input: { file_path, content: EDITED } }),
    read: (file_path) => ({ tool: "read_file", input: { file_path } }),
    spawn: (agent_name, prompt, input) => ({ tool: "invoke_agent", input: { agent_name, prompt, ...input } }),
    finish: (result, offered) =>
      offered.includes("complete_task") ? { tool: "complete_task", input: { result } } : undefined,
  },

  prepare(box, url) {
    box.link("node", Bun.which("node") as string);
    Object.assign(box.env, { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy" });
    editJson(box, ".gemini/settings.json", (settings) =>
      Object.assign(settings, {
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        security: { auth: { selectedType: "gemini-api-key" } },
      }),
    );
  },

  trustFolder(box, dir) {
    editJson(box, ".gemini/trustedFolders.json", (folders) => Object.assign(folders, { [dir]: "TRUST_FOLDER" }));
  },

  args: (prompt) => ["-o", "json", "-p", prompt],
};
