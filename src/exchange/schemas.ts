// What each record may hold. Whatever passes here is trusted by every later command.
import * as z from "zod/mini";
import { PERSONA_NAME } from "../identity/persona-name.ts";
import type { RecordType } from "../store/records.ts";
import type { JsonObject } from "../system/json.ts";
import { formatBytes, LIMITS } from "../system/limits.ts";
import { fold, oneLine } from "../system/text.ts";

/** The last moment that ISO 8601 writes with four digits. */
const LAST_TIME = Date.UTC(10_000, 0) - 1;

const must = (wanted: string): { error: string } => ({ error: `must be ${wanted}` });
const matching = (pattern: RegExp, wanted: string) => z.string(must(wanted)).check(z.regex(pattern, must(wanted)));
const between = (least: number, most: number, wanted: string, kind: typeof z.number | typeof z.int = z.int) =>
  kind(must(wanted)).check(z.gte(least, must(wanted)), z.lte(most, must(wanted)));
const oneOf = <const T extends string[]>(...values: T) => z.enum(values, must(`one of ${values.join(", ")}`));

const anyText = z.string(must("text"));
const text = anyText.check(z.maxLength(LIMITS.textBytes, must(`within ${formatBytes(LIMITS.textBytes)}`)));
const filled = text.check(z.regex(/\S/, must("text with something in it")));
const flag = z.boolean(must("true or false"));
const count = between(0, Number.MAX_SAFE_INTEGER, "a whole number, 0 or more");
const amount = z.nullable(between(0, Number.MAX_SAFE_INTEGER, "a number, 0 or more", z.number));
const at = between(0, LAST_TIME, "a time in milliseconds since 1970");
const id = matching(/^[\w-]{1,64}$/, "an id of letters and digits");
const decision = matching(/^d-[a-z0-9]{1,64}$/, "a decision's id, such as d-4k7m2p9x");
const persona = matching(PERSONA_NAME, "a persona's name");
const gitId = matching(/^([0-9a-f]{40}|[0-9a-f]{64})$/, "a git object's id");
const options = z.array(filled, must("a list of options")).check(
  z.refine((list) => list.length >= 2 && list.length <= LIMITS.options, must(`2 to ${LIMITS.options} options`)),
  z.refine((list) => new Set(list.map(fold)).size === list.length, must("options that differ")),
);

const record = <const T extends RecordType, S extends z.core.$ZodLooseShape>(type: T, shape: S) =>
  z.strictObject({ type: z.literal(type), ...shape });

const SCHEMA = z.discriminatedUnion("type", [
  record("decision", {
    id: decision,
    title: filled,
    options,
    about: z.array(anyText, must("a list of topics")),
    quorum: z.nullable(between(1, Number.MAX_SAFE_INTEGER, "a whole number, 1 or more")),
    share: flag,
    cwd: z.nullable(matching(/^\/[^\0]*$/, "an absolute path")),
    branch: z.nullable(text),
    commit: z.nullable(gitId),
    // The store compares a diff as text, so these stay in the order in which it is filed.
    diff: z.nullable(
      z.strictObject({ rev: text, base: gitId, head: z.nullable(gitId), digest: gitId }, must("an object")),
    ),
    parts: count,
    supersedes: z.nullable(decision),
    at,
  }),
  record("part", {
    decision,
    position: count,
    kind: oneOf("body", "attachment", "files", "diff"),
    name: text,
    text: anyText,
  }),
  record("place", { decision, repo: filled }),
  record("seat", { decision, persona, at }),
  record("ballot", {
    decision,
    id,
    voter: filled,
    persona: z.nullable(persona),
    session: anyText,
    evidence: oneOf("call", "run", "env", "user"),
    harness: z.nullable(anyText),
    model: z.nullable(anyText),
    choice: z.nullable(text),
    why: text,
    confidence: z.nullable(between(0, 1, "a number from 0 to 1", z.number)),
    blind: flag,
    check: flag,
    seconds: amount,
    tokens: amount,
    cost: amount,
    at,
  }),
  record("withdrawal", { decision, ballot: id, at }),
  record("look", { decision, id, session: anyText, persona: z.nullable(anyText), at }),
  record("absence", { decision, id, persona, reason: anyText, at }),
  record("outcome", { decision, id, outcome: z.nullable(text), at }),
  record("lesson", { persona, id, text: filled, at }),
  record("dropped-lesson", { lesson: id, at }),
]);

const COMPILED = z.compile(SCHEMA);

export type CheckedRecord = z.infer<typeof SCHEMA>;

/** The record, or what is wrong with it. The words never quote a value, which could be a sealed ballot's. */
export function checkRecord(value: JsonObject): CheckedRecord | string {
  const { data, error } = COMPILED.safeParse(value);
  if (data) return data;
  const [issue] = error.issues;
  const field = issue?.path.join(".") ?? "";
  if (field === "type") return "its `type` is not that of any record";
  const whose = `the ${value.type}`;
  if (issue?.code === "unrecognized_keys")
    return `${whose} has an unknown field \`${oneLine(issue.keys[0] ?? "", 40)}\``;
  if (issue?.path.length === 1 && !(field in value)) return `${whose} has no \`${field}\``;
  return `${whose}'s \`${field}\` ${issue?.message}`;
}
