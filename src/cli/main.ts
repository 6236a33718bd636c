import { version } from "../../package.json";
import { identifyCommand } from "../identity/identify.ts";
import { withCaller } from "../ops/context.ts";
import { explain } from "../store/faults.ts";
import { badInput, EXIT, type ExitCode } from "../system/errors.ts";
import { nearest, oneLine } from "../system/text.ts";
import type { Args, Command, Parsed, Serve } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { parseCommandLine } from "./parse.ts";
import { print, printJson, STDERR, STDOUT } from "./terminal.ts";

/** A command's arguments, with the one that they all share. */
export function argsOf(command: Command): Args {
  return command.plumbing ? command.args : { ...command.args, json: { type: "boolean", description: "Print JSON" } };
}

export async function runCli([name, ...argv]: readonly string[], serve: Serve): Promise<never> {
  let command: Command | undefined;
  try {
    if (name === "help" && argv[0]) return await runCli([argv[0], "--help"], serve);
    if (name === undefined || ["help", "--help", "-h"].includes(name)) {
      print(STDOUT, await (await import("./help.ts")).rootHelp());
    } else if (name === "--version" || name === "-v") {
      print(STDOUT, version);
    } else {
      command = await findCommand(name);
      process.exit(await runCommand(name, command, argv, serve));
    }
    process.exit(EXIT.done);
  } catch (error) {
    const { message, exit } = explain(error, command?.mcpTool);
    print(STDERR, `ljos: ${message}`);
    process.exit(exit);
  }
}

function findCommand(name: string): Promise<Command> {
  const load = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (load) return load();
  const meant = nearest(name, [...Object.keys(COMMANDS), "--version", "--help"]);
  throw badInput(
    `Unknown command "${oneLine(name, 60)}".${meant ? ` Did you mean ${meant}?` : ""} See \`ljos --help\`.`,
  );
}

async function runCommand(name: string, command: Command, argv: readonly string[], serve: Serve): Promise<ExitCode> {
  // The build holds the JIT back. A vote is too short to gain from it, and the server lets it go at its first call.
  if (name !== "vote" && name !== "mcp") Bun.unsafe.setJITPolicy(1);
  const args = parseCommandLine(name, argsOf(command), argv);
  if (args === "help") {
    print(STDOUT, await (await import("./help.ts")).commandHelp(name, command, argsOf(command)));
    return EXIT.done;
  }
  const { json = false, ...own } = args;
  // Every command takes its call's record, so that the later commands of a line stay with the same call.
  const self = own[command.selfArg ?? "as"];
  const caller = command.plumbing ? undefined : identifyCommand(typeof self === "string" ? self : undefined);
  const note = (message: string): void => print(STDERR, message);
  const output = await command.run(own as Parsed<Args>, await withCaller(caller, { json: json === true, note, serve }));
  if (output && json) printJson(output.data);
  else if (output) print(STDOUT, output.text);
  return output?.exit ?? EXIT.done;
}
