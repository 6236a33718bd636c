// Finds the caller of a command or of an MCP call: a record first, then a run of ljos's own, the environment, the user.
import { readFileSync, statSync } from "node:fs";
import type { CallMeta, Conversation } from "../harnesses/dialect.ts";
import { DIALECTS } from "../harnesses/dialects.ts";
import { LjosError } from "../system/errors.ts";
import type { JsonObject } from "../system/json.ts";
import { peekWith } from "../system/peek.ts";
import { type ProcessInfo, readProcess } from "../system/processes.ts";
import { openRuntimeDir } from "../system/runtime.ts";
import { fold } from "../system/text.ts";
import type { Caller, Voice } from "./caller.ts";
import type { Claim } from "./claim-command.ts";
import { type EnvSession, envSessions, nearAncestors } from "./lineage.ts";
import { agentMark, renewAgentMark, runningPersonas } from "./marks.ts";
import type { AgentMark, Taken } from "./records.ts";
import { namesIn, sweep } from "./runtime-files.ts";
import { RUN_VARIABLES, seatFromEnv, sessionOf } from "./voice.ts";

interface Surroundings {
  runtime: string | undefined;
  ancestors: ProcessInfo[];
  sessions: EnvSession[];
}

export interface McpCall {
  tool: string;
  meta: JsonObject;
  /** The `_call` argument. */
  call?: string;
}

/** Whether this process is the command line, and not the MCP server or a test. Only then does it take shell records. */
export const runsAsLjos = (): boolean => Bun.isStandaloneExecutable && process.argv[2] !== "mcp";

/** The harness of the call that was taken. */
export const takenHarness = (claim: Claim): string => claim.taken.harness;

/** The caller of this process. It takes the call's record, so ask once. `as` is the persona that the command names. */
export async function identifyCommand(as: string | undefined): Promise<Caller> {
  const around = await surroundings();
  const claim = runsAsLjos() ? await claimOwnCall(around, as) : undefined;
  if (claim) return fromRecord(around, claim);
  // Only where the variables cannot tell a subagent from its parent may this be one whose hook did not fire.
  const hiding = around.sessions.filter(({ dialect }) => dialect.hidesSubagents).map(({ session }) => session);
  const named = around.sessions[0]?.session && !around.sessions[0].dialect.hidesSubagents;
  const shares = (mark: AgentMark): boolean => mark.agent !== "" && mark.session === process.env.LJOS_SESSION_ID;
  return fromEnvironment(
    around,
    (mark) => hiding.includes(mark.session) || shares(mark) || (!named && isUnder(around, mark)),
  );
}

/** The caller of one MCP call. */
export async function identifyMcpCall({ tool, meta, call }: McpCall): Promise<Caller> {
  const { claimMcpCall, claimRecentMcpSession } = await import("./claim-mcp.ts");
  const around = await surroundings();
  const { runtime } = around;
  const [said] = DIALECTS.flatMap(({ name, readMeta }): (CallMeta & { harness: string })[] => {
    const read = readMeta?.(meta);
    return read ? [{ ...read, harness: name }] : [];
  });
  const id = said?.callId ?? call;
  let taken: Taken | undefined;
  if (runtime && id) taken = claimMcpCall(runtime, id, said?.conversation && sessionOf(said.conversation));
  else if (runtime && !said) taken = claimRecentMcpSession(runtime, around.ancestors, tool);
  if (!taken && said?.conversation) taken = { ...said.conversation, harness: said.harness, model: said.model };
  if (taken) return fromRecord(around, { taken, rivals: [] });
  // The server's own session variable is its parent's, and may be stale, so any persona under its harness counts.
  const sessions = around.sessions.map(({ session }) => session);
  return fromEnvironment(around, (mark) => sessions.includes(mark.session) || isUnder(around, mark));
}

/** The one caller of a persona's private server, which takes no records. */
export async function identifySeat(persona: string): Promise<Caller> {
  const [nearest] = await envSessions();
  const session = `run:${crypto.randomUUID()}`;
  const harness = nearest?.dialect.name ?? null;
  return { session, persona: fold(persona), evidence: "run", harness, model: null, rivals: [] };
}

async function surroundings(): Promise<Surroundings> {
  peekWith({ readFileSync, statSync });
  // An unusable folder holds no record that could be trusted. `doctor` reports it.
  const runtime = await openRuntimeDir(false).catch(() => undefined);
  if (runtime) sweep(runtime);
  // Ancestors are only matched against records and marks.
  return { runtime, ancestors: runtime ? await nearAncestors() : [], sessions: await envSessions() };
}

async function claimOwnCall(around: Surroundings, as: string | undefined): Promise<Claim | undefined> {
  const { runtime, ancestors, sessions } = around;
  const harnesses = runtime ? namesIn(`${runtime}/calls`) : [];
  if (!runtime || !ancestors.some(({ id }) => harnesses.includes(id))) return undefined;
  const { claimCommand, claimUnsessionedCommand } = await import("./claim-command.ts");
  const [env] = sessions;
  const self = (await readProcess(process.pid))?.id ?? "";
  const claimant = { runtime, self, ancestors, harnesses, env, argv: process.argv.slice(2), as: as && fold(as) };
  try {
    return (env?.session && (await claimCommand(claimant, env.session))) || (await claimUnsessionedCommand(claimant));
  } catch (error) {
    if (error instanceof LjosError) throw error;
    // A record that cannot be taken, as in a sandbox, names nobody.
    return undefined;
  }
}

function fromRecord(around: Surroundings, claim: Claim): Caller {
  const { runtime } = around;
  const { taken } = claim;
  if (!taken.session) {
    const doubt = "The harness's hook payload named a subagent but no session. Run `ljos doctor`.";
    return { ...fromEnvironment(around, () => false), doubt };
  }
  const voiceOf = (who: Taken): Voice => ({
    session: sessionOf(who),
    persona: who.persona ?? markedPersona(runtime, who) ?? who.seat ?? seatFromEnv() ?? null,
  });
  if (runtime && taken.persona) renewAgentMark(runtime, taken);
  // A payload with a persona's type and no agent id is `--agent NAME`, unless that persona runs here as a subagent.
  const isTwin = (mark: AgentMark): boolean =>
    mark.session === taken.session && mark.agent !== "" && mark.persona === taken.persona;
  return {
    ...voiceOf(taken),
    evidence: "call",
    harness: takenHarness(claim),
    model: taken.model ?? null,
    vouched: taken.persona !== undefined,
    headless: !!process.env[RUN_VARIABLES.headless],
    doubt: taken.persona && !taken.agent ? doubtAbout(runtime, isTwin) : undefined,
    rivals: claim.rivals.map(voiceOf).filter(({ session }) => session !== sessionOf(taken)),
    runtime,
  };
}

function fromEnvironment({ runtime, sessions }: Surroundings, mayBeCaller: (mark: AgentMark) => boolean): Caller {
  const { env } = process;
  const [nearest] = sessions;
  const known = {
    persona: seatFromEnv() ?? null,
    harness: nearest?.dialect.name ?? null,
    model: null,
    headless: !!env[RUN_VARIABLES.headless],
    rivals: [],
    runtime,
  };
  const run = env[RUN_VARIABLES.id];
  if (run) return { ...known, session: `run:${run}`, evidence: "run" };
  const doubt = doubtAbout(runtime, mayBeCaller);
  if (nearest?.session) {
    const persona = markedPersona(runtime, nearest) ?? known.persona;
    return { ...known, session: sessionOf(nearest), persona, evidence: "env", doubt };
  }
  if (env.LJOS_SESSION_ID) return { ...known, session: env.LJOS_SESSION_ID, evidence: "env", doubt };
  return { ...known, session: `user:${login()}`, evidence: "user", doubt };
}

const isUnder = ({ ancestors }: Surroundings, mark: AgentMark): boolean =>
  ancestors.some(({ id }) => id === mark.process);

function markedPersona(runtime: string | undefined, who: Conversation): string | undefined {
  return runtime && agentMark(runtime, who)?.persona;
}

function doubtAbout(runtime: string | undefined, mayBeCaller: (mark: AgentMark) => boolean): string | undefined {
  const running = runtime && runningPersonas(runtime).find(mayBeCaller);
  if (!running) return undefined;
  return (
    `ljos cannot tell whether this call is the main agent's or a persona's: ${running.persona} is running in this ` +
    "session, and no hook recorded the call. Run the ljos command by itself on a plain line. A sandbox also does " +
    "this: there, use the MCP tool (ljos_vote, ljos_consensus). If neither works, run `ljos doctor`."
  );
}

export function login(): string {
  return process.env.USER || process.env.LOGNAME || process.getBuiltinModule("node:os").userInfo().username;
}
