import { runHook } from "./hook/main.ts";

const [command, ...rest] = process.argv.slice(2);
if (command === "hook" && !rest.includes("--help") && !rest.includes("-h")) await runHook(rest);

const { runCli } = await import("./cli/main.ts");
await runCli(process.argv.slice(2), async (seat) => (await import("./mcp/server.ts")).serve(seat));
