import { BINARY, Sandbox } from "../support/sandbox.ts";
import { baseline, interleave, memoryRow, ROUNDS, type Row, timeRow } from "./frame.ts";

const OPENING = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } },
  },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];

export async function bench(): Promise<Row[]> {
  const box = new Sandbox();
  const server = await baseline("mcp-server");
  const { plain, ljos } = await interleave(
    { plain: () => untilToolList(box, [server]), ljos: () => untilToolList(box, [BINARY, "mcp"]) },
    Math.ceil(ROUNDS / 4),
  );
  return [
    timeRow("MCP, from start to the tool list, against a one-tool server", ljos, plain, 1.2),
    memoryRow("MCP, peak memory, against the same", ljos, plain, 1.3),
  ];
}

async function untilToolList(box: Sandbox, argv: string[]) {
  const started = performance.now();
  const child = Bun.spawn(argv, { cwd: box.project, env: box.env, stdin: "pipe", stdout: "pipe" });
  child.stdin.write(OPENING.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join(""));
  child.stdin.flush();
  let output = "";
  for await (const chunk of child.stdout) {
    output += Buffer.from(chunk).toString();
    if (output.includes('"inputSchema"') && output.endsWith("\n")) break;
  }
  const ms = performance.now() - started;
  const peak = /VmHWM:\s*(\d+)/.exec(await Bun.file(`/proc/${child.pid}/status`).text())?.[1];
  child.kill("SIGKILL");
  await child.exited;
  if (!output.includes('"inputSchema"')) throw new Error(`${argv[0]} listed no tools`);
  return { ms, bytes: Number(peak) * 1024 };
}
