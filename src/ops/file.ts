import { type Draft, draftDecision, type Filing, saveDraft } from "../decisions/draft.ts";
import { namedPanel, topicPanel } from "../decisions/panel.ts";
import { forbidPersona } from "../identity/caller.ts";
import { listed, plural } from "../system/text.ts";
import type { Context } from "./context.ts";

export interface FileInput extends Filing {
  with?: string[];
}

export interface Filed {
  id: string;
  title: string;
  options: string[];
  roster: string[];
}

export async function file(context: Context, input: FileInput): Promise<Filed> {
  forbidPersona(context.caller, "file a decision");
  const draft = await draftDecision(input);
  const roster = input.with ? (await namedPanel(input.with)).map(({ name }) => name) : [];
  if (!input.with && draft.decision.about.length > 0) {
    await topicPanel(draft.decision.about).catch((error: Error) => context.note(error.message));
  }
  noteUntracked(context, draft);
  const { id, title, options } = saveDraft(draft, roster);
  return { id, title, options, roster };
}

export function noteUntracked({ note }: Context, { untracked }: Draft): void {
  if (untracked.length === 0) return;
  const names = untracked.length > 50 ? [...untracked.slice(0, 50), `${untracked.length - 50} more`] : untracked;
  note(`The diff includes ${plural(untracked.length, "untracked file")}: ${listed(names)}.`);
}
