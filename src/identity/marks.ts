// Marks beside the call records: which personas are running, and which owe a ballot. They expire as records do, since
// a harness can skip a stop event.
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import type { Conversation } from "../harnesses/dialect.ts";
import { type AgentMark, RECORD_TTL_MS } from "./records.ts";
import { ageOf, attempt, contentOf, namesIn, readFresh, remove } from "./runtime-files.ts";
import { fileKey, sessionOf } from "./voice.ts";

const agentPath = (dir: string, who: Conversation): string => `${dir}/agents/${fileKey(sessionOf(who))}`;
const briefPath = (dir: string, session: string): string => `${dir}/briefed/${fileKey(session)}`;

export function markAgent(dir: string, mark: AgentMark): void {
  mkdirSync(`${dir}/agents`, { recursive: true });
  writeFileSync(agentPath(dir, mark), JSON.stringify(mark));
}

export function agentMark(dir: string, who: Conversation): AgentMark | undefined {
  return readFresh(agentPath(dir, who), RECORD_TTL_MS) as AgentMark | undefined;
}

/** Keeps a working persona's mark from expiring. */
export function renewAgentMark(dir: string, who: Conversation): void {
  attempt(() => utimesSync(agentPath(dir, who), new Date(), new Date()));
}

export function runningPersonas(dir: string): AgentMark[] {
  return namesIn(`${dir}/agents`)
    .map((name) => readFresh(`${dir}/agents/${name}`, RECORD_TTL_MS) as AgentMark | undefined)
    .filter((mark): mark is AgentMark => mark !== undefined && mark.stoppedAt === undefined);
}

export function markBriefed(dir: string, session: string, decision: string): void {
  attempt(() => {
    mkdirSync(`${dir}/briefed`, { recursive: true });
    writeFileSync(briefPath(dir, session), decision);
  });
}

/** Removes a session's brief mark, and gives the decision that it was for. */
export function takeBriefMark(dir: string, session: string, onlyFor?: string): string | undefined {
  const path = briefPath(dir, session);
  const decision = ageOf(path) < RECORD_TTL_MS ? contentOf(path) : undefined;
  return decision && decision === (onlyFor ?? decision) && remove(path) ? decision : undefined;
}
