import type { Command } from "./command.ts";

/** Every command, in the order of the help. Each is loaded only when it is used. */
export const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  panel: async () => (await import("./commands/panel.ts")).command,
  file: async () => (await import("./commands/file.ts")).command,
  brief: async () => (await import("./commands/brief.ts")).command,
  vote: async () => (await import("./commands/vote.ts")).command,
  consensus: async () => (await import("./commands/consensus.ts")).command,
  report: async () => (await import("./commands/report.ts")).command,
  learn: async () => (await import("./commands/learn.ts")).command,
  decisions: async () => (await import("./commands/decisions.ts")).command,

  ask: async () => (await import("./commands/ask.ts")).command,
  reply: async () => (await import("./commands/reply.ts")).command,
  panes: async () => (await import("./commands/panes.ts")).command,

  persona: async () => (await import("./commands/persona.ts")).command,
  personas: async () => (await import("./commands/personas.ts")).command,
  remember: async () => (await import("./commands/remember.ts")).command,
  backtest: async () => (await import("./commands/backtest.ts")).command,

  sync: async () => (await import("./commands/sync.ts")).command,
  export: async () => (await import("./commands/export.ts")).command,
  import: async () => (await import("./commands/import.ts")).command,

  onboard: async () => (await import("./commands/onboard.ts")).command,
  offboard: async () => (await import("./commands/offboard.ts")).command,
  agents: async () => (await import("./commands/agents.ts")).command,
  doctor: async () => (await import("./commands/doctor.ts")).command,
  seat: async () => (await import("./commands/seat.ts")).command,
  completions: async () => (await import("./commands/completions.ts")).command,
  hook: async () => (await import("./commands/hook.ts")).command,
  mcp: async () => (await import("./commands/mcp.ts")).command,
};
