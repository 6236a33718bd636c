// A headless run's ballot is the JSON object that its output ends with. A choice is never guessed from prose.
import { type Answer, checkAnswer } from "../../decisions/cast.ts";
import type { Decision } from "../../store/decisions.ts";
import { badInput } from "../../system/errors.ts";
import { type JsonObject, parseObject } from "../../system/json.ts";
import { LIMITS } from "../../system/limits.ts";

/** Room for the longest reason with every character escaped. */
const LONGEST_ANSWER = 7 * LIMITS.textBytes;
const MAX_TRIES = 200;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colours around the answer; no JSON string can hold one raw
const ESCAPES = /\x1b\[[\d;?]*[a-z]/gi;

export function answerSchema(options: readonly string[]): JsonObject {
  return {
    type: "object",
    properties: {
      choice: { type: ["string", "null"], enum: [...options, null] },
      why: { type: "string" },
      confidence: { type: ["number", "null"] },
    },
    required: ["choice", "why", "confidence"],
    additionalProperties: false,
  };
}

/** The answer at the end of an output, bare or in a code fence. Throws what is wrong with it. */
export function readAnswer(decision: Decision, output: string): Answer {
  const { choice, why, confidence = null } = lastObject(output) ?? {};
  if (choice === undefined) throw badInput('Its output did not end with {"choice", "why"}.');
  if (typeof choice !== "string" && choice !== null) throw badInput("Its choice was neither a string nor null.");
  if (typeof why !== "string" || !why.trim()) throw badInput('Its answer had no reason in "why".');
  if (typeof confidence !== "number" && confidence !== null) throw badInput("Its confidence was not a number.");
  return checkAnswer(decision, { choice, why, confidence: confidence ?? undefined });
}

function lastObject(output: string): JsonObject | undefined {
  const end = output.trimEnd().slice(-LONGEST_ANSWER).replace(ESCAPES, "").trimEnd();
  const text = end.slice(0, end.lastIndexOf("}") + 1);
  if (!/^\s*(`{3,}|~{3,})?$/.test(end.slice(text.length))) return undefined;
  // Inside a JSON string a quote is escaped, so each of these is the start of an object or lies outside the answer.
  const starts = [...text.matchAll(/\{\s*"/g)].slice(-MAX_TRIES);
  for (const { index } of starts.reverse()) {
    const object = parseObject(text.slice(index));
    if (object) return object;
  }
  return undefined;
}
