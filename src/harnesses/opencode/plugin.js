// opencode has no hooks, so this plugin hands `ljos hook` what another harness would. `LJOS` is defined above.
import { execFile } from "node:child_process";

/** The hook's reply. Whatever goes wrong, it is empty and the call goes on. */
function hook(payload) {
  return new Promise((resolve) => {
    const args = ["hook", "--harness", "opencode"];
    const child = execFile(LJOS.program, args, { timeout: LJOS.timeoutMs }, (_error, stdout) => resolve(stdout));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify({ harness: "opencode", ...payload }));
  })
    .then(JSON.parse)
    .catch(() => ({}));
}

export const Ljos = async ({ client }) => {
  /** The agent and the model of each session's latest message. */
  const sessions = new Map();
  const isPersona = (session) => sessions.get(session)?.agent?.startsWith("ljos-");
  const send = (event, session, more) => {
    const { agent, model } = sessions.get(session) ?? {};
    return hook({ hook_event_name: event, session_id: session, agent_type: agent, model: model?.modelID, ...more });
  };
  const isLjos = (tool, args) => (tool === "bash" ? args?.command?.includes?.("ljos") : /_ljos_[a-z]+$/.test(tool));
  const call = ({ tool, callID }, args) => ({
    tool_name: tool,
    tool_use_id: callID,
    tool_input: { command: args?.command },
  });

  /** Marks a persona's stop, first giving it one more turn if the hook sends it back. */
  async function stop(id) {
    const { reason } = await send("SubagentStop", id);
    if (!reason) return;
    const { agent, model } = sessions.get(id);
    const body = { agent, model, parts: [{ type: "text", text: reason }] };
    await client.session.prompt({ path: { id }, body }).catch(() => {});
    await send("SubagentStop", id, { stop_hook_active: true });
  }

  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      sessions.set(sessionID, { agent: message.agent, model: message.model });
      if (isPersona(sessionID)) await send("SubagentStart", sessionID);
      else if (process.env.LJOS_SEAT) {
        await send("UserPromptSubmit", sessionID, { prompt: parts.map((part) => part.text ?? "").join("\n") });
      }
    },

    "tool.execute.before": async (input, { args }) => {
      const reviews = isPersona(input.sessionID) || process.env.LJOS_SEAT;
      if (!isLjos(input.tool, args) && !(reviews && LJOS.editTools.includes(input.tool))) return;
      const reply = await send("PreToolUse", input.sessionID, call(input, args));
      const denial = reply.hookSpecificOutput?.permissionDecisionReason;
      if (denial) throw new Error(denial);
      if (reply.call) args._call = reply.call;
    },

    "tool.execute.after": async (input, output) => {
      if (isLjos(input.tool, input.args)) await send("PostToolUse", input.sessionID, call(input, input.args));
      const child = input.tool === "task" && output.metadata?.sessionId;
      if (isPersona(child)) await stop(child);
    },

    "shell.env": async ({ sessionID, callID }, { env }) => {
      if (sessionID) env.LJOS_OPENCODE_SESSION = sessionID;
      if (callID) env.LJOS_OPENCODE_CALL = callID;
    },
  };
};
