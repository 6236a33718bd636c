// Codex's default model has few tools of its own: it calls the rest from JavaScript, through the tool `exec`.
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import type { Sandbox } from "../sandbox.ts";
import {
  type Api,
  addTable,
  type Call,
  type Driver,
  EDITED,
  eventStream,
  type Json,
  type Message,
  notFound,
  type ToolUse,
  textOf,
  USAGE,
} from "./driver.ts";

const CONFIG = ".codex/config.toml";

const responsesApi: Api = {
  read(path, body) {
    if (!path.endsWith("/responses")) return notFound();
    const declared = [...(body.tools ?? []), ...body.input.flatMap((item: Json) => item.tools ?? [])];
    const tools = declared.flatMap((tool) => toolNames(tool));
    const messages = [{ role: "system", text: body.instructions ?? "" }, ...body.input.flatMap(toMessages)];
    return {
      model: body.model,
      tools,
      messages,
      aside: !tools.length || !!body.text?.format?.schema?.properties?.title,
    };
  },

  write({ text, calls }) {
    const message = { type: "message", role: "assistant", content: [{ type: "output_text", text }] };
    const id = `resp_${crypto.randomUUID()}`;
    const { input, output } = USAGE;
    const usage = { input_tokens: input, output_tokens: output, total_tokens: input + output };
    return eventStream([
      { type: "response.created", response: { id } },
      ...(calls.length ? calls.map(toItem) : [message]).map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response: { id, usage } },
    ]);
  },
};

/** A tool in a namespace is `NAMESPACE.NAME`. Those that `exec` reaches are listed after it. */
function toolNames(tool: Json, prefix = ""): string[] {
  if (tool.type === "namespace") {
    return tool.tools.flatMap((inner: Json) => toolNames(inner, tool.name === "functions" ? "" : `${tool.name}.`));
  }
  const inner = tool.name === "exec" ? [...tool.description.matchAll(/^### `(\w+)`/gm)].map((match) => match[1]) : [];
  return [prefix + (tool.name ?? tool.type), ...inner];
}

function toMessages(item: Json): Message[] {
  if (item.type?.endsWith("_output")) return [{ role: "tool", id: item.call_id, text: textOf(item.output) }];
  if (item.call_id) {
    const input = item.input ?? JSON.parse(item.arguments);
    return [{ role: "assistant", text: "", calls: [{ id: item.call_id, tool: item.name, input }] }];
  }
  if (!item.content) return [];
  const text = item.content.map((part: Json) => part.text ?? part.encrypted_content ?? "").join("\n");
  if (item.role === "assistant") return [{ role: "assistant", text, calls: [] }];
  return [{ role: item.role === "developer" ? "system" : "user", text }];
}

function toItem({ id, tool, input }: Call) {
  if (typeof input === "string") return { type: "custom_tool_call", call_id: id, name: tool, input };
  const [name, namespace] = tool.split(".").reverse();
  return { type: "function_call", call_id: id, namespace, name, arguments: JSON.stringify(input) };
}

/** A call that goes through `exec` where the model has that, and is made directly where it has not. */
function use(tool: string, input: Json, offered: string[]): ToolUse {
  if (!offered.includes("exec")) return { tool, input };
  const script = `// @exec: {"yield_time_ms": 120000}
const result = await tools.${tool.replace(".", "__")}(${JSON.stringify(input)});
text(result.output ?? result.content?.map((part) => part.text).join("\\n") ?? result);`;
  return { tool: "exec", input: script };
}

const shell = (cmd: string, input: object, offered: string[]) =>
  use("exec_command", { cmd, yield_time_ms: 30_000, ...input }, offered);

/**
 * In a terminal, unreviewed hooks bring up a dialog, and so does an older model such as gpt-5.5 ("Try new model"). A
 * folder outside any repository needs no trust. Use the default model: these tool names are its own.
 */
export const codex: Driver = {
  api: responsesApi,
  tools: {
    shell,
    mcp: (server, name, input, offered) => use(`mcp__${server}.${name}`, input, offered),
    edit: (path, offered) =>
      use("apply_patch", `*** Begin Patch\n*** Add File: ${path}\n+${EDITED}*** End Patch\n`, offered),
    read: (path, offered) => shell(`cat '${path}'`, {}, offered),
    spawn: (agent_type, message, input, index) => ({
      tool: "collaboration.spawn_agent",
      input: { task_name: `task_${index}`, agent_type, message, fork_turns: "none", ...input },
    }),
    wait(spawns, { messages }) {
      const started = spawns.filter((spawn) => spawn.result?.includes('"task_name"'));
      const reports = messages.filter((message) => message.role === "user" && message.text.includes("FINAL_ANSWER"));
      if (reports.length >= started.length) return undefined;
      return { tool: "collaboration.wait_agent", input: { timeout_ms: 10_000 } };
    },
  },

  prepare(box, url) {
    box.env.MOCK_API_KEY = "dummy";
    // Commands run in a login shell, and the system's profile resets the PATH.
    box.write(".profile", `PATH='${box.bin}'\n`);
    box.write(
      CONFIG,
      `model_provider = "mock"
check_for_update_on_startup = false

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"

[analytics]
enabled = false

[feedback]
enabled = false

[features]
daemon_updates = false
plugins = false

# The temporary folder is writable by default. This home is inside it, and a real one is not.
[sandbox_workspace_write]
exclude_slash_tmp = true
`,
    );
  },

  trustFolder(box, dir) {
    addTable(box, CONFIG, `projects.${JSON.stringify(dir)}`, 'trust_level = "trusted"');
  },

  async reviewHooks(box) {
    for (const { key, currentHash } of await listHooks(box)) {
      addTable(box, CONFIG, `hooks.state.${JSON.stringify(key)}`, `trusted_hash = "${currentHash}"`);
    }
  },

  args: (prompt) => ["exec", "--json", "--skip-git-repo-check", prompt],
};

/** Each hook's key and hash, from the server behind the `/hooks` screen. */
async function listHooks(box: Sandbox): Promise<Json[]> {
  const argv = [join(box.bin, "codex"), "app-server"];
  const server = Bun.spawn(argv, { cwd: box.project, env: box.env, stdin: "pipe", stderr: "ignore" });
  box.onRemove(() => server.kill("SIGKILL"));
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "tests", version: "0" } } });
  for await (const line of createInterface({ input: Readable.fromWeb(server.stdout) })) {
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: "initialized" });
      send({ id: 2, method: "hooks/list", params: { cwds: [box.project] } });
    } else if (id === 2) {
      server.stdin.end();
      await server.exited;
      return result.data[0].hooks;
    }
  }
  throw new Error("codex app-server ended before it listed its hooks");
}
