// `ljos mcp`. It uses the SDK's plain server, whose tool list holds only what is put in it.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { RequestHandlerExtra } from "@modelcontextprotocol/sdk/shared/protocol.js";
import {
  type CallToolRequest,
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  ListToolsRequestSchema,
  McpError,
  type ServerNotification,
  type ServerRequest,
} from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../package.json";
import type { Caller } from "../identity/caller.ts";
import { identifyMcpCall, identifySeat } from "../identity/identify.ts";
import { withCaller } from "../ops/context.ts";
import { explain } from "../store/faults.ts";
import { badInput } from "../system/errors.ts";
import { asText } from "../system/json.ts";
import { RUN_A_PANEL, runAPanel } from "./prompt.ts";
import { listingOf, parseInput, type Tool } from "./tool.ts";
import { TOOLS } from "./tools.ts";

type Extra = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** Clients give up on a call that is silent for long. */
const HEARTBEAT_MS = 5000;

/** Serves until the client goes. With `seat`, every call is that persona's. */
export async function serve(seat: string | undefined): Promise<void> {
  const seated = seat === undefined ? undefined : await identifySeat(seat);
  const tools = new Map(Object.entries(TOOLS).filter(([, tool]) => !seated || tool.forPersonas));
  const calls = new Set<Promise<unknown>>();
  const leaving = new AbortController();

  const server = new Server({ name: "ljos", version }, { capabilities: { tools: {}, prompts: {} } });
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: [...tools].map(([name, tool]) => listingOf(name, tool)),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, extra) => {
    const signal = AbortSignal.any([extra.signal, leaving.signal]);
    const call = callTool(tools, params, { ...extra, signal }, seated);
    calls.add(call);
    return call.finally(() => calls.delete(call));
  });
  server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: [RUN_A_PANEL] }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    if (params.name === RUN_A_PANEL.name) return runAPanel(params.arguments?.question);
    throw new McpError(ErrorCode.InvalidParams, `The only prompt is ${RUN_A_PANEL.name}.`);
  });

  const gone = new Promise((resolve) => {
    process.stdin.on("end", resolve);
    process.stdout.on("error", resolve);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
  await server.connect(new StdioServerTransport());
  await gone;
  // Requests that came with the last of the input start first. Then runs are ended, and replies go out.
  await Bun.sleep(0);
  leaving.abort();
  await Promise.all(calls);
  await Bun.sleep(0);
  await new Promise((resolve) => process.stdout.write("", resolve));
}

async function callTool(
  tools: ReadonlyMap<string, Tool>,
  { name, arguments: { _call, ...args } = {}, _meta: meta = {} }: CallToolRequest["params"],
  { signal, sendNotification }: Extra,
  seated: Caller | undefined,
): Promise<CallToolResult> {
  Bun.unsafe.setJITPolicy(1);
  const notes: string[] = [];
  let progress = 0;
  let latest = "working";
  const report = (message: string = latest): void => {
    latest = message;
    const { progressToken } = meta;
    if (progressToken === undefined) return;
    const params = { progressToken, progress: ++progress, message };
    sendNotification({ method: "notifications/progress", params }).catch(() => undefined);
  };
  const heartbeat = setInterval(() => report(), HEARTBEAT_MS);
  try {
    const tool = tools.get(name);
    if (!tool) throw badInput(`There is no tool ${name} here. The tools are: ${[...tools.keys()].join(", ")}.`);
    const caller = seated ? Promise.resolve(seated) : identifyMcpCall({ tool: name, meta, call: asText(_call) });
    const note = (message: string): void => {
      notes.push(message);
      report(message);
    };
    const context = await withCaller(caller, { signal, note, status: report });
    const { data, text = JSON.stringify(data) } = await tool.run(parseInput(tool, args), context);
    // Some harnesses show the model only the text, and some only the structure.
    const content = [text, notes.join("\n")].filter(Boolean).map((part) => ({ type: "text" as const, text: part }));
    return { content, structuredContent: { ...data, ...(notes.length > 0 && { notes }) } };
  } catch (error) {
    return { isError: true, content: [{ type: "text", text: explain(error).message }] };
  } finally {
    clearInterval(heartbeat);
  }
}
