// What ljos puts into a harness. A harness only describes it; src/setup/ writes, checks and removes it.
import type { JsonObject } from "../system/json.ts";
import type { StatusRow } from "../system/status.ts";

export interface Installation {
  title: string;
  program: string;
  /** The version that the tests run. Absent for a harness that they cannot. */
  tested?: string;
  /** The folder of the user's own settings. It holds `agents/` and `skills/`. */
  home(): string;
  definition(agent: Agent): Definition;
  /** How its main agent starts a persona, for the skill. */
  spawning: string;
  settings(): SettingsFile[];
  files?(): OwnFile[];
  /** A hook payload for a shell call that is about to run, with which `doctor` tries the hook. */
  probe(session: string, line: string): JsonObject;
  /** What in the user's settings keeps a persona from voting, each with its fix. `read` parses one of `settings`. */
  obstacles?(read: (path: string) => JsonObject): StatusRow[];
}

/** A persona as a subagent. */
export interface Agent {
  persona: string;
  /** `ljos-NAME`. */
  name: string;
  /** One line. */
  description: string;
  instructions: string;
  model?: string;
}

export interface Definition {
  extension: "md" | "toml";
  text: string;
}

export type Part = "agents" | "skill" | "hooks" | "server" | "rules";

/** A file that is ljos's alone. */
export interface OwnFile {
  part: Part;
  path: string;
  text: string;
}

/** A file that ljos shares with the user and with other tools. */
export interface SettingsFile {
  path: string;
  /** Both kinds of JSON may hold comments. Only `jsonc` may end a list with a comma. */
  syntax: "json" | "jsonc" | "toml";
  /** What ljos would keep in the file, though the harness then cannot read it. */
  breaksOn?: readonly ("comments" | "a byte order mark")[];
  /** What a new file must hold besides. */
  skeleton?: JsonObject;
  /** Entries by event, under the key `hooks`. */
  hooks?: Record<string, JsonObject[]>;
  /** The MCP server `ljos`, under the key that lists servers. */
  server?: { key: string; value: JsonObject };
  allow?: { at: readonly string[]; rules: readonly string[] };
}
