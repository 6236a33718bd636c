import type { GetPromptResult, Prompt } from "@modelcontextprotocol/sdk/types.js";

export const RUN_A_PANEL: Prompt = {
  name: "run_a_panel",
  description: "Put a question to the personas, each as a subagent",
  arguments: [{ name: "question", description: "What to decide" }],
};

export function runAPanel(question: string | undefined): GetPromptResult {
  const text = `Hold a blind panel on ${question ? `this question: ${JSON.stringify(question)}` : "the question at hand"}.

1. Call ljos_panel with in="subagents" and the question. Give options unless it is a yes-or-no one, diff (the revision \
that the change is against) for a change, and the facts in body. Keep your own opinion out of all of it.
2. Spawn every agent in its spawn list at once, each in a fresh conversation, with the prompt given and nothing more. \
Never vote for a persona yourself.
3. Call ljos_consensus with wait=true.
4. Report the verdict, then the dissent in the dissenter's own terms, and who is missing.`;
  return { messages: [{ role: "user", content: { type: "text", text } }] };
}
