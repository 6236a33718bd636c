// A decision on its way into the store: all that can be wrong with it is found before anything is written.
import { closeSync, openSync } from "node:fs";
import { randomId, writing } from "../store/database.ts";
import {
  type Decision,
  decisionsByPrefix,
  insertDecision,
  insertParts,
  type Part,
  placeDecision,
} from "../store/decisions.ts";
import { addToRoster } from "../store/seats.ts";
import { decodeText, readUpTo } from "../system/bytes.ts";
import { badInput, messageOf } from "../system/errors.ts";
import { commitOf, currentBranch, findRepository } from "../system/git.ts";
import { LIMITS, tooLarge, within } from "../system/limits.ts";
import { fold, oneLine } from "../system/text.ts";
import { takeDiff } from "./diff.ts";
import { topicsOf } from "./persona-file.ts";

export interface Filing {
  title: string;
  options?: string[];
  body?: string;
  attach?: string[];
  diff?: string;
  about?: string[];
  quorum?: number;
  share?: boolean;
}

export interface Draft {
  decision: Decision;
  parts: Part[];
  /** The git directory of the repository that it is filed in. */
  repo?: string;
  /** Files that git does not track, which the diff includes. */
  untracked: string[];
}

const MATERIAL = "The body, attachments and diff together";

/** `carried` is material from an earlier decision that this one keeps. */
export async function draftDecision(filing: Filing, carried: readonly Part[] = []): Promise<Draft> {
  const title = within(LIMITS.textBytes, "The title", filing.title).trim().toWellFormed();
  if (!title) throw badInput('A decision needs a title, such as "Ship it?".');
  const options = checkOptions(filing.options ?? (filing.diff === undefined ? ["yes", "no"] : ["ship", "hold"]));
  const { quorum = null, share = false } = filing;
  if (quorum !== null && !(Number.isSafeInteger(quorum) && quorum >= 1)) {
    throw badInput(`The quorum is a number of ballots, 1 or more; ${quorum} is not.`);
  }
  const cwd = process.cwd();
  const [repo, branch = null, commit = null, change] = await Promise.all([
    findRepository(),
    currentBranch(),
    commitOf("HEAD"),
    filing.diff === undefined ? undefined : takeDiff(filing.diff, cwd),
  ]);
  const [summary, ...patch] = change?.parts ?? [];
  const body: Part[] = filing.body?.trim() ? [{ kind: "body", name: "", text: filing.body.toWellFormed() }] : [];
  const parts = [...(summary ? [summary] : []), ...body, ...carried, ...patch];
  let room = LIMITS.materialBytes;
  const spend = ({ kind, text }: Part): void => {
    room -= kind === "files" ? 0 : Buffer.byteLength(text);
    if (room < 0) throw tooLarge(MATERIAL, LIMITS.materialBytes);
  };
  parts.forEach(spend);
  for (const path of filing.attach ?? []) {
    const attachment = readAttachment(path);
    spend(attachment);
    parts.push(attachment);
  }
  const decision: Decision = {
    ...{ id: newId(), title, options, quorum, share, cwd, branch, commit },
    about: topicsOf(filing.about ?? []),
    diff: change?.source ?? null,
    parts: parts.length,
    supersedes: null,
    at: Date.now(),
  };
  return { decision, parts, repo: repo?.gitDir, untracked: change?.untracked ?? [] };
}

export function saveDraft({ decision, parts, repo }: Draft, roster: readonly string[]): Decision {
  return writing(() => {
    let { id } = decision;
    while (decisionsByPrefix(id, 1).length > 0) id = newId();
    insertDecision({ ...decision, id });
    insertParts(id, parts);
    if (repo) placeDecision(repo, id);
    addToRoster(id, roster);
    return { ...decision, id };
  });
}

/** 40 bits: short enough to type, and two teams' stores can still be merged without a clash. */
const newId = (): string => `d-${randomId(8)}`;

function checkOptions(given: readonly string[]): string[] {
  const options = given.map((option) => oneLine(option, Number.POSITIVE_INFINITY).toWellFormed()).filter(Boolean);
  if (options.length < 2) throw badInput("A decision needs two options or more, such as --options ship,hold.");
  if (options.length > LIMITS.options) {
    throw badInput(`${options.length} options are over the limit of ${LIMITS.options}. Ask in rounds.`);
  }
  const twice = options.find((option, index) => options.findIndex((other) => fold(other) === fold(option)) < index);
  if (twice) throw badInput(`The option "${twice}" is there twice; letter case does not tell options apart.`);
  within(LIMITS.textBytes, "The list of options", options.join());
  return options;
}

function readAttachment(path: string): Part {
  let bytes: Buffer;
  try {
    const fd = openSync(path, "r");
    bytes = readUpTo(fd, LIMITS.materialBytes + 1);
    closeSync(fd);
  } catch (error) {
    throw badInput(`Cannot attach ${path} (${messageOf(error)}). Name a text file that you can read.`);
  }
  if (bytes.length > LIMITS.materialBytes) throw tooLarge(`The attachment ${path}`, LIMITS.materialBytes);
  if (bytes.includes(0)) throw badInput(`${path} is binary, or text that is not UTF-8. Attach UTF-8 text only.`);
  return { kind: "attachment", name: path, text: decodeText(bytes, path) };
}
