import type { Installation } from "../../harnesses/installation.ts";
import { hookLine } from "../../harnesses/installing.ts";
import { environmentWithoutSession } from "../../identity/run-environment.ts";
import { parseObject } from "../../system/json.ts";
import { runtimeDir } from "../../system/runtime.ts";
import { describeRun, runProgram } from "../../system/spawn.ts";

const TIMEOUT_MS = 20_000;

/**
 * Plays the harness: hands its hook a payload, runs the command that the payload names, and sees who that takes itself
 * to be. Gives what went wrong, or nothing.
 */
export async function roundTripFault(harness: string, installation: Installation): Promise<string | undefined> {
  const session = `doctor-${crypto.randomUUID()}`;
  const options = { env: environmentWithoutSession(), timeoutMs: TIMEOUT_MS };
  const stdin = JSON.stringify(installation.probe(session, "ljos seat --json"));
  const hook = await runProgram(["/bin/sh", "-c", hookLine(harness)], { ...options, stdin });
  if (hook.code !== 0) return `the hook ${describeRun(hook)}. Install ljos again`;
  const seat = await runProgram([process.execPath, "seat", "--json"], options);
  const caller = parseObject(seat.stdout);
  if (caller?.session === session && caller.harness === harness) return undefined;
  return `a command did not find the hook's record of it. Check that ${runtimeDir()} is writable, outside any sandbox`;
}
