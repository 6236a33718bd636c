import { actingAs, type Caller } from "../identity/caller.ts";
import { handNext } from "../seating/panes/answers.ts";
import { findTask, saveReply } from "../seating/panes/tasks.ts";
import { badInput, failed, messageOf, refused } from "../system/errors.ts";
import { LIMITS, within } from "../system/limits.ts";

export interface Replied {
  task: string;
  persona: string;
  /** The persona's next task, when one was waiting. */
  next: string | null;
}

export function reply(caller: Caller, input: { task: string; text: string }): Replied {
  const task = findTask(input.task);
  const { id, persona } = task;
  actingAs(caller, persona);
  if (task.brief) throw badInput(`${id} is a brief, and a ballot answers it. Run \`ljos vote\` as the brief says.`);
  if (!input.text.trim()) throw badInput("The reply is empty. Give your answer as TEXT.");
  const text = within(LIMITS.textBytes, "The reply", input.text).toWellFormed();
  let saved: boolean;
  try {
    saved = saveReply(task, text);
  } catch (error) {
    throw failed(`${messageOf(error)} In a harness's sandbox, call the MCP tool ljos_reply, which runs outside it.`);
  }
  if (!saved) throw refused(`${id} is already answered, and that reply stands. There is nothing more to do.`);
  return { task: id, persona, next: handNext(persona) ?? null };
}

export const describeReply = ({ task, next }: Replied): string =>
  `Answered ${task}.${next ? ` Another is waiting. ${next}` : ""}`;
