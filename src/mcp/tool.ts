// How an MCP tool is declared. Every conversation pays for the tool list, so descriptions are as short as they can be.
import type { Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import type { Context } from "../ops/context.ts";
import { badInput } from "../system/errors.ts";
import type { JsonObject } from "../system/json.ts";
import { nearest } from "../system/text.ts";

export interface ToolResult {
  data: object;
  /** For the model to read; by default, the data as JSON. */
  text?: string;
}

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  description: string;
  input: Shape;
  /** `reads` changes nothing. `starts` runs other programs, which reach their vendors. */
  effect: "reads" | "adds" | "starts";
  /** A persona's private server offers it. */
  forPersonas?: boolean;
  run(input: z.infer<z.ZodObject<Shape>>, context: Context): Promise<ToolResult>;
}

export const defineTool = <Shape extends z.ZodRawShape>(tool: Tool<Shape>): Tool => tool as unknown as Tool;

export const text = z.string();
export const flag = z.boolean().optional();
export const number = z.number().optional();
export const positive = z
  .number()
  .refine((value) => value > 0, "must be above 0")
  .optional();
/** A list, which a model may also write as the command line does: "a,b". */
export const list = z
  .preprocess((value) => (typeof value === "string" ? value.split(",") : value), z.array(z.string()))
  .optional();

const ANNOTATIONS = {
  reads: { readOnlyHint: true, openWorldHint: false },
  adds: { destructiveHint: false, openWorldHint: false },
  starts: { destructiveHint: false },
};

export function listingOf(name: string, { description, input, effect }: Tool): Listing {
  // `_call` is added by a hook. Some harnesses drop an argument that is not declared.
  const { properties, required } = z.toJSONSchema(z.object({ ...input, _call: text.optional() }));
  const inputSchema = { type: "object", properties, required } as Listing["inputSchema"];
  return { name, description, inputSchema, annotations: ANNOTATIONS[effect] };
}

/** Checks a call's arguments as strictly as the command line's. Models write null for one that they leave out. */
export function parseInput(tool: Tool, args: JsonObject): JsonObject {
  const given = Object.entries(args).filter(
    ([key, value]) => value !== null || tool.input[key] instanceof z.ZodNullable,
  );
  const known = Object.keys(tool.input);
  const [unknown] = given.find(([key]) => !known.includes(key)) ?? [];
  if (unknown !== undefined) {
    const meant = nearest(unknown, known);
    const hint = meant ? `Did you mean ${meant}?` : `The arguments are: ${known.join(", ") || "none"}.`;
    throw badInput(`Unknown argument ${unknown}. ${hint}`);
  }
  const { data, error } = z.object(tool.input).safeParse(Object.fromEntries(given));
  if (data) return data;
  throw badInput(
    `${error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ")}. Call it again.`,
  );
}
