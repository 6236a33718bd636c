import { runHook } from "./hook/main.ts";

const { argv } = process;
if (argv[2] === "hook" && argv[3] !== "--help" && argv[3] !== "-h") await runHook(argv.slice(3));

const { runCli } = await import("./cli/main.ts");
await runCli(argv.slice(2), async (seat) => (await import("./mcp/server.ts")).serve(seat));
