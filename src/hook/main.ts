// `ljos hook`. It runs before every matching tool call, so it loads only what the payload calls for, and whatever goes
// wrong in it, it exits 0 and the call goes on.
import type { Dialect, HookEvent } from "../harnesses/dialect.ts";
import { dialectFor } from "../harnesses/dialects.ts";
import { mcpCallKey, noteHookCall, payloadNamesMcpTool } from "../identity/note.ts";
import { personaOfAgentType } from "../identity/voice.ts";
import { type JsonObject, parseObject } from "../system/json.ts";
import { LIMITS } from "../system/limits.ts";
import { objection } from "./policy.ts";

export async function runHook(args: readonly string[]): Promise<never> {
  try {
    const payload = parseObject(await readPayload().catch(() => "")) ?? {};
    const dialect = dialectFor(payload, /--harness[= ](\S+)/.exec(args.join(" "))?.[1]?.toLowerCase());
    const event = dialect?.read(payload);
    const reply = dialect && event && (await respond(dialect, event, payload).catch(() => undefined));
    const output = reply ?? dialect?.replies.pass?.(event);
    if (output) await Bun.write(Bun.stdout, `${JSON.stringify(output)}\n`);
  } catch {
    // Nobody is there to tell. `ljos doctor` finds out why a hook keeps no record.
  }
  process.exit(0);
}

async function respond(dialect: Dialect, event: HookEvent, payload: JsonObject): Promise<JsonObject | undefined> {
  switch (event.kind) {
    case "before-tool":
    case "after-tool": {
      const reason = event.kind === "before-tool" ? objection(event) : undefined;
      if (reason) return dialect.replies.deny(reason);
      const confirmed = await noteHookCall(dialect, event);
      return confirmed && payloadNamesMcpTool(event)
        ? dialect.replies.nameCall?.(payload, mcpCallKey(event))
        : undefined;
    }
    case "agent-start":
    case "agent-stop": {
      const persona = personaOfAgentType(event.agentType);
      return persona && event.session ? (await import("./agents.ts")).noteAgent(dialect, event, persona) : undefined;
    }
    default:
      return undefined;
  }
}

/** Standard input; empty when it is too large. What has arrived when the time is up is all there is. */
async function readPayload(): Promise<string> {
  const reader = Bun.stdin.stream().getReader();
  const timeUp = new Promise<undefined>((resolve) => setTimeout(resolve, LIMITS.hookWaitMs));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (;;) {
    const chunk = (await Promise.race([timeUp, reader.read()]))?.value;
    if (!chunk) break;
    size += chunk.length;
    // Reading goes on past the limit, so that the harness's write does not fail.
    if (size <= LIMITS.hookPayloadBytes) chunks.push(chunk);
  }
  return size > LIMITS.hookPayloadBytes ? "" : new TextDecoder().decode(Bun.concatArrayBuffers(chunks));
}
