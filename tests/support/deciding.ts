import { inSession, type Sandbox } from "./sandbox.ts";

/** Adds personas. A name such as `a@opus` has a model. */
export async function addPersonas(box: Sandbox, ...names: string[]) {
  for (const [name, model] of names.map((both) => both.split("@"))) {
    await box.ok(["persona", name, "--view", `The view of ${name}.`, ...(model ? ["--model", model] : [])]);
  }
}

/** Files a decision, and casts `{ persona: choice }` on it, each in a session of its own. Null abstains. */
export async function decide(box: Sandbox, choices: Record<string, string | null>, filing = ["Ship it?"]) {
  const id = await box.ok(["file", ...filing]);
  for (const [name, choice] of Object.entries(choices)) {
    const stance = choice === null ? ["--abstain"] : ["--for", choice];
    await box.ok(["vote", id, "--as", name, ...stance, "--why", `${name} on ${filing[0]}`], inSession(name));
  }
  return id;
}

/** The options for a command that a running persona gives. */
export const asPersona = (name: string) => ({ env: { LJOS_SEAT: name, LJOS_SESSION_ID: name } });
