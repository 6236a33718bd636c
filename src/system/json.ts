// Readers for JSON whose shape another program decides.

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});

/** A string with something in it, else nothing. */
export const asText = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

export const asNumber = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isFinite(value) ? value : undefined;

/** The object that the text holds, or nothing when it holds anything else. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** JSON that is safe to print: it also escapes the controls that JSON allows and some terminals obey. */
export const safeJson = (data: unknown, indent?: number): string =>
  JSON.stringify(data, null, indent).replace(/[\x7f-\x9f]/g, (c) => `\\u00${c.charCodeAt(0).toString(16)}`);
