import type { Dialect, HookEvent } from "../harnesses/dialect.ts";
import { dialectFor } from "../harnesses/dialects.ts";
import { mcpCallKey, noteHookCall, payloadNamesMcpTool } from "../identity/note.ts";
import { personaOfAgentType, seatFromEnv } from "../identity/voice.ts";
import { type JsonObject, parseObject } from "../system/json.ts";
import { objection } from "./policy.ts";

/** Acts on a payload, and prints the reply if the harness is to get one. */
export async function answer(text: string, args: readonly string[]): Promise<void> {
  const payload = parseObject(text) ?? {};
  const dialect = dialectFor(payload, namedHarness(args));
  if (!dialect) return;
  const event = dialect.read(payload);
  const reply = (await respond(dialect, event, payload).catch(() => undefined)) ?? dialect.replies.pass?.(event);
  if (reply) await Bun.write(Bun.stdout, `${JSON.stringify(reply)}\n`);
}

/** A mistake on the hook's line is not an error, since an error would block the user's tool call. */
function namedHarness(args: readonly string[]): string | undefined {
  const words = args.join("=").split("=");
  return words[0] === "--harness" ? words[1]?.toLowerCase() : undefined;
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
    case "prompt": {
      const persona = seatFromEnv();
      return persona && event.prompt ? (await import("./receipt.ts")).noteReceipt(persona, event.prompt) : undefined;
    }
    default:
      return undefined;
  }
}
