import { badInput } from "../../system/errors.ts";
import { baseName } from "../../system/paths.ts";
import { fold, listed, oneLine } from "../../system/text.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  description: "Print a shell's completion script",
  details: "It completes commands, flags, persona names, decision ids and options.",
  examples: ['eval "$(ljos completions bash)"', "ljos completions fish > ~/.config/fish/completions/ljos.fish"],
  plumbing: true,
  args: {
    shell: { type: "positional", required: true, valueHint: "bash|zsh|fish", description: "The shell" },
    word: {
      type: "string",
      as: "many",
      valueHint: "WORD",
      description: "For the script: a word on the line, in order. Prints what the last one may become",
    },
  },
  async run({ shell: name, word: words }) {
    const { SHELLS } = await import("../completion/shells.ts");
    const shell = SHELLS.get(baseName(fold(name)));
    if (!shell) {
      throw badInput(`There are no completions for "${oneLine(name, 60)}". Name ${listed([...SHELLS.keys()], "or")}.`);
    }
    return { data: null, text: words ? (await shell.answer(words)).join("\n") : shell.script };
  },
});
