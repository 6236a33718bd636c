// What `onboard` added to a harness where the files themselves cannot say: an allow rule looks the same whoever wrote it.
import { rmSync } from "node:fs";
import { failed } from "../system/errors.ts";
import { readText, writeAtomic } from "../system/files.ts";
import { parseObject } from "../system/json.ts";
import { stateDir } from "../system/paths.ts";
import type { Path } from "./syntax/syntax.ts";

export interface Receipt {
  /** The folders that ljos made. */
  folders: string[];
  files: Record<string, FileReceipt>;
  /** The user took ljos out, so a changed persona must not bring its definition back. */
  offboarded?: boolean;
}

export interface FileReceipt {
  rules: string[];
  /** The program of the MCP server, when ljos added the entry. */
  server?: string;
  /** The objects and lists that ljos made or filled. `was` is the text of an empty one; null if it was absent. */
  filled: { at: Path; was: string | null }[];
  /** The text of a file that held nothing; null if there was no file. */
  was?: string | null;
}

const pathOf = (harness: string): string => `${stateDir()}/onboard/${harness}.json`;

export function readReceipt(harness: string): Receipt {
  const receipt = parseObject(readText(pathOf(harness)) ?? "{}");
  if (!receipt) throw failed(`${pathOf(harness)} is damaged. Delete it; \`offboard\` will then leave the allow rules.`);
  return { folders: [], files: {}, ...receipt };
}

export function writeReceipt(harness: string, receipt: Receipt): void {
  const text = `${JSON.stringify(receipt, null, 2)}\n`;
  const isEmpty = receipt.folders.length === 0 && Object.keys(receipt.files).length === 0 && !receipt.offboarded;
  if (isEmpty) rmSync(pathOf(harness), { force: true });
  else if (readText(pathOf(harness)) !== text) writeAtomic(pathOf(harness), text);
}
