// Plays a script: each agent is known by a mark in its prompt, and is handed its next step at every turn.
import type { Call, Step, Tools } from "./driver.ts";
import { type Conversation, type Move, resultOf, toMove, withId } from "./model.ts";

/** A step, or a function that makes one from the agent's calls so far. */
type Planned<T> = T | ((calls: Call[]) => T);

export interface Subagent {
  /** The agent's name, such as `ljos-reviewer`. */
  type: string;
  steps: Planned<Step>[];
  prompt?: string;
  /** Overrides arguments of the call that spawns it. */
  input?: object;
}

export interface Script {
  /** What the user says to the main agent. */
  prompt?: string;
  subagents?: Subagent[];
  /** The main agent's. `{ spawn: true }` starts all subagents at once and waits for them; it comes first by default. */
  steps?: Planned<Step | { spawn: true }>[];
}

export interface Agent {
  type: string;
  model?: string;
  /** The tools that it was offered. Empty for an agent that never started. */
  tools: string[];
  /** One for each step that is a call, in order. */
  calls: Call[];
  /** Everything in its last request. */
  text: string;
}

export function play({ prompt = "Follow the script.", subagents = [], steps = [] }: Script, tools: Tools) {
  const run = crypto.randomUUID().slice(0, 8);
  const mark = (index: number) => `script-${run}-${index}-end`;
  const agents = [{ type: "main" }, ...subagents].map(({ type }): Agent => ({ type, tools: [], calls: [], text: "" }));
  const queues = [[...steps], ...subagents.map((subagent) => [...subagent.steps])];
  if (subagents.length && !steps.some((step) => "spawn" in step)) queues[0].unshift({ spawn: true });
  const spawns: Call[] = [];

  function next(conversation: Conversation): Move {
    const { model, messages, text } = conversation;
    const prompts = messages.flatMap((message) => (message.role === "user" ? message.text : [])).join("\n");
    // A subagent that inherits its parent's conversation has both marks.
    const index = agents.findLastIndex((_, index) => prompts.includes(mark(index)));
    if (index < 0) return { say: "ok" };
    const agent = Object.assign(agents[index], { model, tools: conversation.tools, text });
    for (const call of [...agent.calls, ...spawns]) call.result ??= resultOf(call.id, messages);

    const wait = index === 0 && tools.wait?.(spawns, conversation);
    if (wait) return [wait];
    const planned = queues[index].shift() ?? { say: "done" };
    const step = typeof planned === "function" ? planned(agent.calls) : planned;
    if ("spawn" in step) {
      for (const [index, { type, prompt = "Follow the script.", input = {} }] of subagents.entries()) {
        spawns.push(withId(tools.spawn(type, `${prompt} ${mark(index + 1)}`, input, index)));
      }
      return spawns;
    }
    const move = toMove(step, tools, conversation.tools);
    if (!Array.isArray(move)) return move;
    const calls = move.map(withId);
    agent.calls.push(...calls);
    return calls;
  }

  return { prompt: `${prompt} ${mark(0)}`, next, main: agents[0], subagents: agents.slice(1), spawns };
}
