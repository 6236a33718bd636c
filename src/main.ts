import { runHook } from "./hook/main.ts";

const [command, ...rest] = process.argv.slice(2);
if (command === "hook" && !rest.includes("--help") && !rest.includes("-h")) await runHook(rest);
else await (await import("./cli/main.ts")).runCli(process.argv.slice(2));
