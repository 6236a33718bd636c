// A pane tool that the user describes in a `[[tool]]` table.
import { readTables, type Table } from "../../harnesses/tables.ts";
import { expandHome } from "../../system/paths.ts";
import { fillPlaceholders, oneLine, shellQuote } from "../../system/text.ts";
import { attempt, labelOf, type Pane, type PaneTool, performAny, performSteps, Refusal, SESSION } from "./tool.ts";

const BEFORE_OPENING = ["name", "label", "session", "home", "script", "script_q"];
const OPEN = [...BEFORE_OPENING, "pane"];

/** Each verb, with the placeholders that have a value when it runs. */
const VERBS = {
  detect: ["session"],
  open: BEFORE_OPENING,
  run: OPEN,
  prompt: [...OPEN, "line"],
  type_line: [...OPEN, "line"],
  alive: OPEN,
  ready: OPEN,
  read: OPEN,
  respawn: OPEN,
  close: OPEN,
  attach: OPEN,
};

type Verb = keyof typeof VERBS;

export async function tableTools(): Promise<PaneTool[]> {
  return (await readTables("tool", [...Object.keys(VERBS), "pane_pointer", "ready_s", "unknown_agent"])).map(toTool);
}

function toTool(table: Table): PaneTool {
  const verbs = new Map(Object.entries(VERBS).map(([verb, names]) => [verb, table.argvs(verb, names) ?? []]));
  const has = (verb: Verb): boolean => !!verbs.get(verb)?.length;
  const [pointer, unknownAgent] = [table.text("pane_pointer"), table.text("unknown_agent")];
  const absent = (["detect", "open", "alive"] as const).find((verb) => !has(verb));
  if (absent) throw table.mistake(absent, "is needed");
  if (!has("prompt") && !has("type_line")) throw table.mistake("prompt", "is needed, or else `type_line`");
  if (pointer && !pointer.startsWith("/")) throw table.mistake("pane_pointer", 'must start with /, as in "/pane/id"');

  const argvs = (verb: Verb, pane?: Pane, line = ""): string[][] =>
    (verbs.get(verb) ?? []).map(([program = "", ...args]) =>
      [expandHome(program), ...args].map((word) => fillPlaceholders(word, placeholders(pane, line))),
    );
  const steps = (verb: Verb, pane: Pane): Promise<string> => performSteps(verb, argvs(verb, pane), pane.home);
  const optional = (verb: Verb): PaneTool["run"] =>
    has(verb) ? async (pane) => void (await steps(verb, pane)) : undefined;
  const holds = async (verb: Verb, pane: Pane): Promise<boolean> => {
    for (const argv of argvs(verb, pane)) if ((await attempt(verb, argv, pane.home)).code !== 0) return false;
    return true;
  };

  return {
    name: table.name,
    showsScreen: has("read"),
    vouchesForRunner: !has("run"),
    readiness: { seconds: table.seconds("ready_s"), check: has("ready") ? (pane) => holds("ready", pane) : undefined },
    detect: async () => void (await performSteps("detect", argvs("detect"))),
    async open(pane) {
      const output = await performAny("open", argvs("open", pane), pane.home);
      return { pane: pointer ? pointedAt(output, pointer) : output.trim() };
    },
    run: optional("run"),
    respawn: optional("respawn"),
    async look(pane) {
      if (!(await holds("alive", pane))) return undefined;
      return { screen: has("read") ? await steps("read", pane) : undefined };
    },
    async send(pane, line, beforeEnter) {
      const type = (verb: Verb): Promise<string> => performSteps(verb, argvs(verb, pane, line), pane.home, beforeEnter);
      await type(has("prompt") ? "prompt" : "type_line").catch((error: unknown) => {
        const unknown = unknownAgent && error instanceof Refusal && error.output.includes(unknownAgent);
        if (!unknown || !has("prompt") || !has("type_line")) throw error;
        return type("type_line");
      });
    },
    async close(pane, isOurs) {
      // A label is this persona's for good. An id may since have been given to another pane.
      const byId = verbs.get("close")?.some((argv) => argv.join().includes("{pane}"));
      if (has("close") && (isOurs || (!byId && (await holds("alive", pane))))) await steps("close", pane);
    },
    attach: (pane) => argvs("attach", pane),
  };
}

function placeholders(pane: Pane | undefined, line: string): Record<string, string> {
  if (!pane) return { session: SESSION };
  const { persona: name, home, script, ids } = pane;
  return { session: SESSION, name, label: labelOf(pane), home, script, script_q: shellQuote(script), line, ...ids };
}

/** The text or number at a JSON pointer (RFC 6901). */
function pointedAt(output: string, pointer: string): string {
  const keys = pointer.split("/").slice(1);
  let value: unknown;
  try {
    value = keys.reduce((node, key) => node[key.replaceAll("~1", "/").replaceAll("~0", "~")], JSON.parse(output));
  } catch {
    // Reported below, with the output.
  }
  if (typeof value === "string" || typeof value === "number") return String(value);
  throw new Refusal(`open printed no pane id at ${pointer}: ${oneLine(output) || "it printed nothing"}`);
}
