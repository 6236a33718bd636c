// Reads which MCP servers a harness is set up to start. The hook loads this only for an MCP call, after its record.
import { asObject } from "../system/json.ts";
import { isLjosProgram } from "../system/paths.ts";
import type { Dialect, ServerList } from "./dialect.ts";

/** Whether a tool is ljos's own: the name alone is not enough, the user's config must start ljos under that key. */
export async function isSeatMcpTool(dialect: Dialect, tool: { server: string; name: string }): Promise<boolean> {
  if (!tool.name.startsWith("ljos_")) return false;
  for (const list of dialect.serverLists()) {
    const config = await readConfig(list).catch(() => undefined);
    const server = asObject(asObject(config)[list.key])[tool.server];
    if (server === undefined) continue;
    const { command, args } = asObject(server);
    const [program, verb] = [command, args].flat();
    return typeof program === "string" && isLjosProgram(program) && verb === "mcp";
  }
  return false;
}

async function readConfig({ path, format }: ServerList): Promise<unknown> {
  const text = await Bun.file(path).text();
  if (format === "json") return JSON.parse(text);
  if (format === "toml") return (await import("confbox/toml")).parseTOML(text);
  return (await import("confbox/jsonc")).parseJSONC(text, { allowTrailingComma: true });
}
