import { insert, randomId, store } from "./database.ts";

export interface Lesson {
  id: string;
  text: string;
  at: number;
}

/** The lessons that were not dropped, oldest first. */
export function lessonsOf(persona: string): Lesson[] {
  const sql = `SELECT id, text, at FROM lessons
    WHERE persona = ? AND id NOT IN (SELECT lesson FROM dropped_lessons) ORDER BY at, id`;
  return store().query<Lesson, [string]>(sql).all(persona);
}

export function insertLesson(persona: string, text: string, at: number): void {
  insert("lessons", { persona, id: randomId(), text, at });
}

export function dropLesson({ id }: Lesson): void {
  insert("dropped_lessons", { lesson: id, at: Date.now() });
}
