import { PERSONA_NAME } from "../identity/persona-name.ts";
import { markFile } from "../system/persona-home.ts";

/** Marks the tasks that a prompt in this persona's pane names as received. */
export async function noteReceipt(persona: string, prompt: string): Promise<undefined> {
  if (!PERSONA_NAME.test(persona)) return;
  for (const [, task = ""] of prompt.matchAll(/\/inbox\/(t-[0-9a-z]+)\.md/g)) {
    if (await Bun.file(markFile(persona, task, "json")).exists()) {
      await Bun.write(markFile(persona, task, "received"), "");
    }
  }
}
