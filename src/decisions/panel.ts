// Who sits on a decision.
import type { Decision } from "../store/decisions.ts";
import { badInput } from "../system/errors.ts";
import { LIMITS } from "../system/limits.ts";
import { fold, listed } from "../system/text.ts";
import { listPersonas, type Persona, type PersonaFolder, requirePersona } from "./personas.ts";

export async function namedPanel(names: readonly string[], folder?: PersonaFolder): Promise<Persona[]> {
  const unique = [...new Set(names.map(fold))].filter(Boolean);
  if (unique.length === 0) throw badInput("--with names nobody. Give personas, such as --with reviewer,skeptic.");
  requirePanelSize(unique.length);
  return Promise.all(unique.map((name) => requirePersona(name, folder)));
}

/** Everyone with a view, or those who know the topic; and on a change, the checks too. */
export async function defaultPanel({ about, diff }: Decision, folder?: PersonaFolder): Promise<Persona[]> {
  const everyone = await listPersonas(folder);
  const chosen = about.length > 0 ? await topicPanel(about, folder) : everyone;
  const isChosen = ({ name }: Persona): boolean => chosen.some((other) => other.name === name);
  const panel = everyone.filter((one) =>
    one.check ? diff && (one.about.length === 0 || isChosen(one)) : isChosen(one),
  );
  requirePanelSize(panel.length);
  return panel;
}

export async function topicPanel(topics: readonly string[], folder?: PersonaFolder): Promise<Persona[]> {
  const everyone = await listPersonas(folder);
  const knowing = everyone.filter(({ about }) => about.some((topic) => topics.includes(topic)));
  if (knowing.length > 0) return knowing;
  const known = [...new Set(everyone.flatMap(({ about }) => about))].sort();
  throw badInput(
    `No persona knows about ${listed(topics, "or")}. The topics are: ${known.join(", ") || "none"}. ` +
      "`ljos persona NAME --about TOPIC` sets a persona's.",
  );
}

export function requirePanelSize(size: number): void {
  if (size > LIMITS.personas) {
    throw badInput(`${size} personas are over the limit of ${LIMITS.personas} on a panel. Name fewer with --with.`);
  }
}
