// The script that a pane runs. It reports in a folder of its run's own: `pids` when it starts, `exit` when it ends.
import { rmSync } from "node:fs";
import { dirname } from "node:path";
import type { Launch } from "../../harnesses/runner.ts";
import { environmentWithoutSession, SESSION_VARIABLES } from "../../identity/run-environment.ts";
import { RUN_VARIABLES } from "../../identity/voice.ts";
import { writeAtomic } from "../../system/files.ts";
import { openRuntimeDir, runtimeDir } from "../../system/runtime.ts";
import { shellQuote } from "../../system/text.ts";
import { put } from "./tasks.ts";
import type { Pane } from "./tool.ts";

/** These say where files are, so the pane has them exactly as the caller has, unset included. */
const PLACES = /^(XDG_\w+_(HOME|DIR)|TMPDIR|LJOS_\w+|\w+_(HOME|CONFIG_DIR))$/;

/** With one of these set, some harnesses will not use a terminal. An agent's shell may set them. */
const UNATTENDED = /^(CI|GITHUB_ACTIONS)$/;

/** These describe the caller's terminal or shell, and the pane has its own. */
const NOT_THE_CALLERS =
  /^(TERM\w*|COLORTERM|COLUMNS|LINES|TMUX|TMUX_PANE|STY|WINDOW|(HERDR|ZELLIJ|WEZTERM|KITTY)\w*|(OLD)?PWD|SHLVL|_|(SHELL|BASH)OPTS|E?UID|PPID)$/;

const runsDir = ({ home }: Pane): string => `${home}/runs`;
export const runFile = (pane: Pane, name: "pids" | "exit" | "stderr" | "watched"): string =>
  `${runsDir(pane)}/${pane.run}/${name}`;

/** It holds the caller's API keys, so it lies in the runtime folder, and only until the script has read it. */
const environmentFile = ({ run }: Pane): string => `${runtimeDir()}/pane-${run}.env`;

export const discardEnvironment = (pane: Pane): void => rmSync(environmentFile(pane), { force: true });

/** `keepErrors` is for a tool that cannot show the screen, where a failed start would otherwise leave no words. */
export async function writeScript(pane: Pane, launch: Launch, keepErrors: boolean): Promise<void> {
  await openRuntimeDir(true);
  put(environmentFile(pane), exportsFor(pane, launch));
  rmSync(runsDir(pane), { recursive: true, force: true });
  put(runFile(pane, "watched"), "");
  const stale = [...SESSION_VARIABLES, PLACES, UNATTENDED].map(({ source }) =>
    source.replaceAll("\\w", "[A-Za-z0-9_]"),
  );
  const text = `#!/bin/sh
# Written by ljos for one start of ${pane.persona}'s runner.
ljos_run=${shellQuote(dirname(runFile(pane, "pids")))}
ljos_env=${shellQuote(environmentFile(pane))}
[ -r "$ljos_env" ] || { echo "This pane has ended. To open it again: ljos ask ${pane.persona} TEXT"; exit 1; }
# A terminal server passes on the variables of whoever started it.
for ljos_name in $(command -p awk 'BEGIN { for (name in ENVIRON) if (name ~ /${stale.join("|")}/) print name }'); do
  unset "$ljos_name"
done
. "$ljos_env"
command -p rm -f "$ljos_env"
# Ctrl-C is the runner's.
trap : INT QUIT
ljos_start() {
  cd ${shellQuote(launch.cwd ?? pane.home)} &&
    /bin/sh -c 'echo "$1 $$" > "$0"; shift; exec "$@"' "$ljos_run/pids" $$ ${launch.argv.map(shellQuote).join(" ")}
  echo $? > "$ljos_run/exit"
  # A runner that was killed leaves the terminal raw.
  command -p stty sane 2> /dev/null
}
${keepErrors ? '{ (trap : INT QUIT; ljos_start) 2>&1 >&3 3>&- | command -p tee -i "$ljos_run/stderr" >&2; } 3>&1' : "ljos_start"}
# After a start that failed, the screen stays for ljos to read.
[ ! -e "$ljos_run/watched" ] || command -p sleep 5
`;
  writeAtomic(pane.script, text, 0o700);
}

function exportsFor({ persona, run }: Pane, launch: Launch): string {
  const callers = Object.entries(environmentWithoutSession()).filter(
    ([name]) => /^[A-Za-z_]\w*$/.test(name) && !NOT_THE_CALLERS.test(name) && !UNATTENDED.test(name),
  );
  const variables = {
    ...Object.fromEntries(callers),
    // The persona answers by running ljos.
    ...(Bun.which("ljos") ? {} : { PATH: `${process.env.PATH}:${dirname(process.execPath)}` }),
    ...launch.env,
    [RUN_VARIABLES.seat]: persona,
    [RUN_VARIABLES.id]: run,
  };
  return Object.entries(variables)
    .map(([name, value]) => `export ${name}=${shellQuote(value ?? "")}\n`)
    .join("");
}
