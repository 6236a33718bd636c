import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BINARY, type Result, type Sandbox } from "./sandbox.ts";

/** The SDK's own client on `ljos mcp`. This process is the server's harness. */
export async function connect(box: Sandbox, { args = [] as string[], env = {} } = {}) {
  const client = new Client({ name: "test", version: "1" });
  const launch = { command: BINARY, args: ["mcp", ...args], cwd: box.project, env: { ...box.env, ...env } };
  await client.connect(new StdioClientTransport(launch));
  box.onRemove(() => client.close());
  const call = async (name: string, input: Record<string, unknown> = {}, _meta?: Record<string, unknown>) => {
    const { isError = false, content, structuredContent } = await client.callTool({ name, arguments: input, _meta });
    return {
      isError,
      data: structuredContent as Result["json"],
      text: (content as { text: string }[]).map(({ text }) => text).join("\n"),
    };
  };
  return { client, call };
}
