// What a persona carries from one decision to the next: its lessons, and its last misses.
import { type Lesson, lessonsOf } from "../store/lessons.ts";
import { lastMisses } from "../store/outcomes.ts";
import { LIMITS } from "../system/limits.ts";
import { oneLine } from "../system/text.ts";
import type { Section } from "./pages.ts";
import { standingBallots } from "./standing.ts";

const MISSES_RECALLED = 3;

/** An imported lesson may be of any shape. */
const listItem = ({ text }: Lesson): string => `- ${oneLine(text, LIMITS.lessonBytes)}\n`;

/** The newest lessons that fit in a brief. */
export function lessonsThatFit(lessons: readonly Lesson[]): Lesson[] {
  let bytes = 0;
  const tooOld = lessons.findLastIndex((lesson) => {
    bytes += Buffer.byteLength(listItem(lesson));
    return bytes > LIMITS.briefedLessonsBytes;
  });
  return lessons.slice(tooOld + 1);
}

export function lessonSections(persona: string): Section[] {
  const lessons = lessonsThatFit(lessonsOf(persona));
  return lessons.length > 0 ? [{ text: `## Your lessons\n\n${lessons.map(listItem).join("").trimEnd()}` }] : [];
}

/** Only closed decisions, and only this persona's own ballots. Their text is fenced, as it came from material. */
export function missSections(persona: string): Section[] {
  const misses = lastMisses(persona, MISSES_RECALLED).flatMap(({ id, title, outcome }) => {
    const own = standingBallots(id).find((ballot) => ballot.persona === persona);
    if (!own?.blind || own.choice === null || own.choice === outcome) return [];
    const [chose, was] = [own.choice, outcome].map((option) => JSON.stringify(oneLine(option, 80)));
    return `- ${oneLine(title, 160)}\n  You chose ${chose}, and the outcome was ${was}. Your reason: ${oneLine(own.why, 300)}`;
  });
  if (misses.length === 0) return [];
  return [
    {
      text: "You got these earlier decisions wrong, the latest first. Learn from them, and judge this one on its own.",
    },
    { text: misses.join("\n"), material: "your last misses" },
  ];
}
