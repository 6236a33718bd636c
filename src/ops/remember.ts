import { lessonsThatFit } from "../decisions/memory.ts";
import { requirePersona } from "../decisions/personas.ts";
import { actingAs, type Caller, requireCertain, sameLineAs } from "../identity/caller.ts";
import { writing } from "../store/database.ts";
import { dropLesson, insertLesson, lessonsOf } from "../store/lessons.ts";
import { badInput, refused } from "../system/errors.ts";
import { formatBytes, LIMITS, within } from "../system/limits.ts";
import { oneLine, plural } from "../system/text.ts";

export interface RememberInput {
  text?: string;
  as?: string;
  list?: boolean;
  /** A lesson's number in the list. */
  drop?: number;
}

export interface Lessons {
  persona: string;
  kept: string | null;
  dropped: string | null;
  /** Oldest first. `briefed` is false for those that no longer fit in a brief. */
  lessons: { number: number; text: string; date: string; briefed: boolean }[];
}

/** Keeps, lists or drops a persona's lessons. A persona reaches only its own. */
export async function remember(caller: Caller, { text, as, list, drop }: RememberInput): Promise<Lessons> {
  if ([text !== undefined, list, drop !== undefined].filter(Boolean).length !== 1) {
    throw badInput("Give exactly one of a lesson's TEXT, --list and --drop N.");
  }
  const persona = await owner(caller, as);
  const kept = text === undefined ? null : keep(persona, text);
  const dropped = drop === undefined ? null : dropNumber(persona, drop);
  const all = lessonsOf(persona);
  const tooOld = all.length - lessonsThatFit(all).length;
  const lessons = all.map(({ text, at }, index) => ({
    number: index + 1,
    text,
    date: new Date(at).toISOString(),
    briefed: index >= tooOld,
  }));
  return { persona, kept, dropped, lessons };
}

export function describeLessons({ persona, kept, dropped, lessons }: Lessons): string {
  if (dropped !== null) return `Dropped from ${persona}'s lessons: ${dropped}`;
  if (lessons.length === 0) return `${persona} has no lessons. \`ljos remember TEXT --as ${persona}\` keeps one.`;
  const lines =
    kept === null
      ? lessons.map(({ number, date, text }) => `${number}. ${date.slice(0, 10)}  ${text}`)
      : [`Kept as lesson ${lessons.length} of ${persona}. It opens ${persona}'s next briefs.`];
  const tooOld = lessons.filter(({ briefed }) => !briefed).length;
  if (tooOld > 0) {
    lines.push(
      `A brief holds the newest ${formatBytes(LIMITS.briefedLessonsBytes)}, which leaves out the first ` +
        `${plural(tooOld, "lesson")}. \`ljos remember --drop N --as ${persona}\` makes room.`,
    );
  }
  return lines.join("\n");
}

async function owner(caller: Caller, as: string | undefined): Promise<string> {
  const name = actingAs(caller, as).persona;
  if (name === null) throw badInput("Say whose lessons these are, with --as NAME.");
  requireCertain(caller);
  const rival = caller.rivals.find(({ persona }) => persona !== null && persona !== name);
  if (rival) throw refused(`A persona keeps only its own lessons, and ${sameLineAs(rival)}`);
  const persona = await requirePersona(name);
  if (persona.check) throw badInput(`${persona.name} is a check. It reads no brief, so it has no use for lessons.`);
  return persona.name;
}

/** A lesson that is kept again becomes the newest. */
function keep(persona: string, given: string): string {
  // On one line, so that a lesson cannot pass for a section of the brief.
  const text = within(LIMITS.lessonBytes, "The lesson", oneLine(given, Number.POSITIVE_INFINITY)).toWellFormed();
  if (!text) throw badInput("The lesson is empty. Say in a sentence or two what to do next time.");
  writing(() => {
    const earlier = lessonsOf(persona);
    for (const lesson of earlier) if (lesson.text === text) dropLesson(lesson);
    insertLesson(persona, text, Math.max(Date.now(), (earlier.at(-1)?.at ?? 0) + 1));
  });
  return text;
}

function dropNumber(persona: string, number: number): string {
  return writing(() => {
    const lessons = lessonsOf(persona);
    const lesson = lessons[number - 1];
    if (!lesson) {
      const list = `\`ljos remember --list --as ${persona}\` numbers them`;
      throw badInput(`There is no lesson ${number}: ${persona} has ${plural(lessons.length, "lesson")}. ${list}.`);
    }
    dropLesson(lesson);
    return lesson.text;
  });
}
