// What agents are told: a persona in its definition, and the main agent in the skill.
import type { Persona } from "../decisions/personas.ts";
import type { Agent } from "../harnesses/installation.ts";
import { frontMatter } from "../harnesses/installing.ts";
import { allInstallations } from "../harnesses/setups.ts";
import { agentTypeOf } from "../identity/voice.ts";
import { oneLine, printable } from "../system/text.ts";

export function agentFor({ name, view, runner, model }: Persona, harness: string): Agent {
  const text = printable(view).replaceAll("\r", "");
  // Some harnesses end the front matter at three dashes, wherever they stand.
  const gist = oneLine(text.replace(/\p{C}/gu, " "), 120).replace(/-{3,}/g, "--");
  return {
    persona: name,
    name: agentTypeOf(name),
    description: `Casts one blind ballot on an ljos decision. Spawn it only as \`ljos panel\` says. Its view: ${gist}`,
    model: (runner ?? harness) === harness ? model : undefined,
    instructions: `You are ${name}, one of several independent reviewers on an ljos panel. Your view:

${text}

Your prompt names a decision by its ID. Use the MCP tools if you have them, and the commands if not.

1. Read your brief: the tool ljos_brief with name "${name}" and the decision, or \`ljos brief ${name} ID\`.
2. Judge for yourself. Read the code as you need. Edit nothing: write no file, by any tool or command.
3. Cast one ballot, before reading any of the others, and note why: the tool ljos_vote, or \
\`ljos vote ID --as ${name} --for OPTION --why 'REASON'\` on one plain line. If you cannot judge, abstain and say why.
4. Stop. Answer only that you have cast, without your choice or your reason. If ljos refused you, give its message.`,
  };
}

/** One text for every harness, since several also load the skills of others. */
export async function skillText(personas: readonly Persona[]): Promise<string> {
  const installations = await allInstallations();
  const description =
    "Put a question or a change to the ljos panel of independent reviewers, and report its verdict. " +
    'Use it when the user says "ask the panel", or wants a vote or a second opinion.';
  const agents = personas.map(({ name }) => `\`${agentTypeOf(name)}\``).join(", ") || "none yet";
  return frontMatter(
    { name: "ljos", description },
    `# Ask the panel

Each persona casts one blind ballot from a session of its own. You convene them: never vote for one or play one.
Each command below is also an MCP tool (\`ljos_panel\`, \`ljos_consensus\`), which works inside a sandbox too.

1. **File.** Run \`ljos panel 'QUESTION' --in subagents --json\`. Add \`--options A,B\` unless it is yes or no,
   \`--diff REV\` for a change, and \`--body TEXT\` or \`--attach FILE\` for the facts. Word it all neutrally.
   It prints the decision's \`id\` and a \`spawn\` list. Checks and other harnesses' personas run by themselves.
2. **Spawn** every \`agent\` in that list at once, in one turn, each with its \`prompt\` exactly as given.
   Add no hint of your own view, and nothing that another persona said. The agents are: ${agents}.
${installations.map(({ title, spawning }) => `   - ${title}: ${spawning}.`).join("\n")}
3. **Wait.** Run \`ljos consensus ID --wait\`. Exit 4 means a tie or no quorum. Spawn a missing persona once more.
4. **Report** the verdict and the count, then the dissent with its reasons, then who is missing. If you disagree, say so
   after that, as your own view.`,
  );
}
