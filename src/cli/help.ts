import { type ArgsDef, type CommandDef, renderUsage } from "citty";
import type { Args, Command } from "./command.ts";
import { COMMANDS } from "./commands.ts";
import { columns, indent } from "./layout.ts";
import { style } from "./terminal.ts";

export async function rootHelp(): Promise<string> {
  const rows = await Promise.all(
    Object.entries(COMMANDS).map(async ([name, load]) => [name, (await load()).description]),
  );
  return `A panel of independent reviewers: one blind ballot each, and a verdict that learns whom to believe.

${style.bold("USAGE")} ljos COMMAND [OPTIONS]

${style.bold("COMMANDS")}

${indent(columns(rows), 2)}

${examples(["ljos onboard", 'ljos panel "Ship it?" --diff main'])}

\`ljos COMMAND --help\` says more, and \`ljos --version\` prints the version.`;
}

export async function commandHelp(name: string, command: Command, args: Args): Promise<string> {
  const entries = Object.entries(args).map(([key, arg]) => [key, { ...arg, required: arg.required ?? false }]);
  const definition: CommandDef = {
    meta: { name: `ljos ${name}`, description: command.description },
    args: Object.fromEntries(entries) as ArgsDef,
  };
  // citty colours its text even for a pipe.
  const usage = Bun.stripANSI(await renderUsage(definition))
    .replace(/ +$/gm, "")
    .replace(/^(USAGE|ARGUMENTS|OPTIONS)/gm, (heading) => style.bold(heading));
  return [usage.trimEnd(), command.details, examples(command.examples)].filter(Boolean).join("\n\n");
}

function examples(lines: readonly string[]): string {
  return `${style.bold("EXAMPLES")}\n\n${indent(lines.join("\n"), 2)}`;
}
