// An MCP server with one tool, which repeats its text.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "probe", version: "0" });
const annotations = { destructiveHint: false, openWorldHint: false };
server.registerTool("echo", { description: "Repeats", inputSchema: { text: z.string() }, annotations }, ({ text }) => ({
  content: [{ type: "text", text: `echoed ${text}` }],
}));
await server.connect(new StdioServerTransport());
