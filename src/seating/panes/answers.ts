// What a persona's reply or ballot means for its tasks.
import { seatFromEnv } from "../../identity/voice.ts";
import { readRecord } from "./record.ts";
import { handQueued, lineFor, markOf, setMark, tasksOf } from "./tasks.ts";

/** A ballot answers the persona's brief. One from its pane also shows that the runner takes what it is handed. */
export function noteBallot(persona: string, decision: string): string | undefined {
  const open = tasksOf(persona, ["pending", "handed", "received"]);
  const briefs = open.filter((task) => task.brief && task.decision === decision);
  for (const task of briefs) setMark(task, "answered");
  if (open.length === 0 || seatFromEnv() !== persona) return undefined;
  const { run } = readRecord(persona);
  const handed = open.find((task) => task.state === "handed" && markOf(task, "handed") === run);
  if (handed && briefs.length === 0) setMark(handed, "received");
  return handNext(persona);
}

/** The line for a task that could not be typed while the persona was busy. It gets it as its own call's result. */
export function handNext(persona: string): string | undefined {
  if (seatFromEnv() !== persona) return undefined;
  const { run } = readRecord(persona);
  const next = tasksOf(persona, ["pending"]).find((task) => markOf(task, "queued") === run && handQueued(task));
  return next && lineFor(next);
}
