// The health of one harness's set-up: what `onboard` would change in it is what is wrong.
import type { Persona } from "../../decisions/personas.ts";
import type { Harness } from "../../harnesses/catalog.ts";
import { onboardedNames } from "../../harnesses/chosen.ts";
import type { Installation, Part } from "../../harnesses/installation.ts";
import { HOOK_LINE } from "../../harnesses/installing.ts";
import { environmentWithoutSession } from "../../identity/run-environment.ts";
import { asObject } from "../../system/json.ts";
import { baseName, shortPath } from "../../system/paths.ts";
import { describeRun, runProgram } from "../../system/spawn.ts";
import type { StatusRow } from "../../system/status.ts";
import { listed, oneLine, shellQuote } from "../../system/text.ts";
import { isThisBinary } from "../binary.ts";
import { isPresent, removeDefinitions, type Target, targetOf } from "../definitions.ts";
import { hookLinesIn, serverProgram } from "../entries.ts";
import { openSettings, type Plan, planAgents, planOnboard } from "../plan.ts";
import { readReceipt } from "../receipt.ts";
import { agentsDetail, obstacleRows, takenRows } from "../rows.ts";
import { roundTripFault } from "./round-trip.ts";

type Finding = Omit<StatusRow, "name">;

const VERSION_TIMEOUT_MS = 30_000;

export async function harnessRows(harness: Harness, personas: readonly Persona[]): Promise<StatusRow[]> {
  const target = await targetOf(harness);
  const { name, installation } = target;
  const named = (part: string, finding: Finding): StatusRow => ({ ...finding, name: `${name} ${part}` });
  const isSetUp = onboardedNames().includes(name) || Object.keys(readReceipt(name).files).length > 0;
  const hasAgents = target.agentsDir !== undefined && (isSetUp || removeDefinitions(target).length > 0);
  if (!isSetUp || !installation) {
    const plan = hasAgents ? await planAgents(target, personas) : undefined;
    const agents = plan ? [named("agents", agentsFinding(plan, personas)), ...takenRows(plan)] : [];
    return [{ ...standing(target, isSetUp, hasAgents), name }, ...agents];
  }
  const plan = await planOnboard(target, personas);
  const hasRules = installation.settings().some(({ allow }) => allow) || installation.files?.().some(isRules);
  return [
    named("version", await versionFinding(target, installation)),
    named("hooks", await hooksFinding(plan, installation)),
    named("server", await serverFinding(plan, installation)),
    ...(hasRules ? [named("rules", outdated(plan, "rules") ?? ok("a persona votes without a prompt"))] : []),
    named("agents", agentsFinding(plan, personas)),
    named("skill", outdated(plan, "skill") ?? ok("up to date")),
    ...takenRows(plan),
    ...obstacleRows(target),
  ];
}

const ok = (detail: string): Finding => ({ status: "ok", detail });
const isRules = ({ part }: { part: Part }): boolean => part === "rules";
const onboardFix = ({ name }: Target): string => `Run \`ljos onboard --harness ${name}\`.`;

function standing(target: Target, isSetUp: boolean, hasAgents: boolean): Finding {
  if (isSetUp) return ok("a runner, from a [[harness]] table");
  if (hasAgents && target.installation) {
    return { status: "warn", detail: `has agents and no hooks, so nothing proves who voted. ${onboardFix(target)}` };
  }
  return ok(isPresent(target) || !target.installation ? `not set up. ${onboardFix(target)}` : "not found");
}

function outdated({ target, changes }: Plan, part: Part): Finding | undefined {
  const paths = changes.filter((change) => change.outdated.includes(part)).map(({ path }) => shortPath(path));
  if (paths.length === 0) return undefined;
  return { status: "no", detail: `missing or out of date in ${listed(paths)}. ${onboardFix(target)}` };
}

/** Only a harness that the user has set up is ever started. */
async function versionFinding({ name }: Target, { program, tested }: Installation): Promise<Finding> {
  const options = { env: environmentWithoutSession(), timeoutMs: VERSION_TIMEOUT_MS };
  if (!onboardedNames().includes(name)) return ok(`unknown: ljos does not start \`${program}\``);
  const run = await runProgram([program, "--version"], options);
  if (run.code !== 0) {
    const fix = `Install it, or run \`ljos offboard --harness ${name}\` so that no persona sits there.`;
    return { status: "no", detail: `\`${program} --version\` failed (${describeRun(run)}). ${fix}` };
  }
  const version = /\d+\.\d+[\w.-]*/.exec(run.stdout)?.[0] ?? oneLine(run.stdout, 60);
  if (version === tested) return ok(version);
  return ok(`${version}; ${tested ? `ljos was tested with ${tested}` : "ljos was built from its documentation"}`);
}

async function hooksFinding(plan: Plan, installation: Installation): Promise<Finding> {
  const { target, receipt } = plan;
  const programs = installation
    .settings()
    .flatMap((file) => hookLinesIn(openSettings(file, receipt)))
    .map((line) => HOOK_LINE.exec(line)?.[1]);
  const other = programs.find((program) => program !== shellQuote(process.execPath));
  if (other) return moved(other, target);
  const problem = outdated(plan, "hooks");
  if (problem) return problem;
  const fault = await roundTripFault(target.name, installation);
  return fault ? { status: "no", detail: `${fault}.` } : ok("registered, and a round trip named its caller");
}

async function serverFinding(plan: Plan, installation: Installation): Promise<Finding> {
  const problem = outdated(plan, "server");
  for (const file of installation.settings()) {
    const entry = file.server && openSettings(file, plan.receipt).get([file.server.key, "ljos"]);
    const program = serverProgram(entry);
    const path = shortPath(file.path);
    if (program && !(await isThisBinary(program))) {
      if (problem) return moved(program, plan.target);
      return { status: "no", detail: `your own entry in ${path} starts ${program}. Point it at ${process.execPath}.` };
    }
    if (asObject(entry).enabled === false)
      return { status: "no", detail: `switched off in ${path}. Remove \`enabled\`.` };
  }
  return problem ?? ok("registered");
}

function moved(program: string, target: Target): Finding {
  return { status: "no", detail: `set to start ${program}, but ljos is ${process.execPath}. ${onboardFix(target)}` };
}

function agentsFinding(plan: Plan, personas: readonly Persona[]): Finding {
  const stale = plan.changes.filter((change) => change.outdated.includes("agents")).map(({ path }) => baseName(path));
  if (stale.length === 0) return ok(agentsDetail(plan, personas.length));
  return {
    status: "no",
    detail: `stale or missing: ${listed(stale)}. Run \`ljos agents --harness ${plan.target.name}\`.`,
  };
}
