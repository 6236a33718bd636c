// A harness that the user describes in a `[[harness]]` table.
import { expandHome } from "../system/paths.ts";
import { fillPlaceholders } from "../system/text.ts";
import type { Harness } from "./catalog.ts";
import type { HeadlessRunner, PaneRunner } from "./runner.ts";
import { readTables } from "./tables.ts";

const HEADLESS = ["prompt", "prompt_file", "schema_file", "model", "persona", "cwd"];
const PANE = ["model", "persona", "home"];

export async function tableHarnesses(): Promise<Harness[]> {
  return (await readTables("harness", ["start", "resume", "headless", "agents"])).map((table) => {
    const [start, resume] = [table.argv("start", PANE), table.argv("resume", PANE)];
    const headless = table.argv("headless", HEADLESS);
    const agents = table.text("agents");
    const agentsDir = agents && expandHome(agents);
    if (agentsDir !== undefined && !agentsDir.startsWith("/")) throw table.mistake("agents", "must start with / or ~/");
    if (resume && !start) throw table.mistake("start", "is needed beside `resume`");
    return {
      name: table.name,
      runner: { headless: headless && headlessRunner(headless), pane: start && paneRunner(start, resume ?? start) },
      table: { agentsDir },
    };
  });
}

function headlessRunner(argv: string[]): HeadlessRunner {
  const takesPrompt = argv.some((word) => word.includes("{prompt}") || word.includes("{prompt_file}"));
  return {
    launch: ({ prompt, promptFile, schemaFile, model = "", persona, cwd }) => ({
      argv: fill(argv, { prompt, prompt_file: promptFile, schema_file: schemaFile, model, persona, cwd }),
      stdin: takesPrompt ? undefined : prompt,
    }),
    read: (stdout) => ({ text: stdout }),
  };
}

function paneRunner(start: string[], again: string[]): PaneRunner {
  return {
    takesPrompt: () => false,
    launch: ({ model = "", persona, home, resume }) => ({
      argv: fill(resume ? again : start, { model, persona, home }),
    }),
  };
}

function fill([program = "", ...args]: string[], values: Record<string, string>): string[] {
  return [expandHome(program), ...args].map((word) => fillPlaceholders(word, values));
}
