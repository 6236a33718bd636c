import type { Args } from "./command.ts";

/** The flags with which `file` and `panel` describe a decision. */
export const FILING_ARGS = {
  options: {
    type: "string",
    as: "list",
    valueHint: "A,B",
    description: "The options: yes,no, or ship,hold with --diff",
  },
  body: { type: "string", as: "text", valueHint: "TEXT", description: "What the personas need to know" },
  attach: { type: "string", as: "many", valueHint: "FILE", description: "A text file to include; repeatable" },
  diff: { type: "string", valueHint: "REV", description: "Include the change since REV, or that of a range A..B" },
  about: {
    type: "string",
    as: "list",
    valueHint: "TOPIC",
    description: "Seat the personas that know this; repeatable",
  },
  with: { type: "string", as: "list", valueHint: "A,B", description: "The personas to seat" },
  quorum: {
    type: "string",
    as: "count",
    valueHint: "N",
    description: "Ballots needed; by default, most of the roster",
  },
  share: { type: "boolean", description: "Let `sync` send the body, attachments and diff" },
} as const satisfies Args;
