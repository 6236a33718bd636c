// Writes docs/reference.md from the declarations of the commands, the MCP tools, the exit codes and the limits.
import type { Arg, Command } from "../../src/cli/command.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import { HOOK_PAYLOAD_BYTES, HOOK_WAIT_MS } from "../../src/hook/main.ts";
import { RUN_A_PANEL } from "../../src/mcp/prompt.ts";
import { listingOf } from "../../src/mcp/tool.ts";
import { TOOLS } from "../../src/mcp/tools.ts";
import { COMMENT_BYTES } from "../../src/report/markdown.ts";
import { EXIT } from "../../src/system/errors.ts";
import { formatBytes, LIMITS } from "../../src/system/limits.ts";
import { ROOT } from "../support/sandbox.ts";

export const REFERENCE = `${ROOT}/docs/reference.md`;

const EXITS: Record<keyof typeof EXIT, string> = {
  done: "Done",
  failed: "Something failed: a tool, the store, a `no` row",
  usage: "Bad usage or bad input",
  refused: "Refused: already cast, sealed, closed, or a wrong or unclear caller",
  noVerdict: "No verdict: a tie or no quorum, or under `--require` a missing persona. The result is still printed",
  notRequired: "The verdict is not the one that `--require` names, or a check failed",
};

const LIMITED: Record<keyof typeof LIMITS, string> = {
  materialBytes: "A decision's body, attachments and diff together; a task",
  textBytes: "A title, a reason, a view, a reply, the list of options",
  lessonBytes: "One lesson",
  briefedLessonsBytes: "The lessons that open one brief",
  options: "Options of a decision",
  personas: "Personas on a panel",
  runOutputBytes: "A persona's output in one run; of a check's, the end is kept",
  hookPayloadBytes: "A hook's payload",
  hookWaitMs: "The hook's wait for its payload",
  shellNesting: "Nesting in a shell line that the hook reads",
};

const PLACES = [
  [
    "`$XDG_CONFIG_HOME/ljos/`",
    "`~/.config/ljos/`",
    "`harnesses.toml`, `personas/NAME.md`, and which harnesses are onboarded",
  ],
  ["`$XDG_DATA_HOME/ljos/`", "`~/.local/share/ljos/`", "`ljos.db`: decisions, ballots, outcomes and lessons"],
  [
    "`$XDG_STATE_HOME/ljos/`",
    "`~/.local/state/ljos/`",
    "Each persona's home, the logs of runs, and what `onboard` wrote",
  ],
  ["`$XDG_RUNTIME_DIR/ljos/`", "`$TMPDIR/ljos-UID/`, else in `/tmp`", "Call records, for a few minutes"],
];

const VARIABLES = [
  ["`LJOS_SESSION_ID`", "Names the caller's session. A hook's record and a run of ljos's own outrank it"],
  ["`LJOS_SEAT`", "The caller's persona. ljos sets it in each pane and headless run"],
  ["`LJOS_PANE_TOOL`", "The one pane tool to use"],
  ["`NO_COLOR`", "Turns colour off, as `TERM=dumb` and a pipe do"],
  [
    "`CLAUDE_CONFIG_DIR`, `CODEX_HOME`, `CURSOR_CONFIG_DIR`, `GEMINI_CLI_HOME`, `GROK_HOME`",
    "Where a harness keeps its files",
  ],
  [
    "`LJOS_RUN_ID`, `LJOS_HEADLESS`, `LJOS_OPENCODE_SESSION`, `LJOS_OPENCODE_CALL`",
    "Set by ljos for its own runs and its opencode plugin. Do not set them",
  ],
];

function table(headings: string[], rows: string[][]) {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

/** A row for each of the code's constants, in the order of their meanings. */
function explained(values: Record<string, number>, meanings: Record<string, string>) {
  const odd = Object.keys({ ...values, ...meanings }).filter((key) => !(key in values && key in meanings));
  if (odd.length > 0) throw new Error(`Bring the meaning of ${odd.join(", ")} up to date in tests/docs/reference.ts.`);
  return Object.entries(meanings).map(([key, meaning]) => ({ key, meaning, value: values[key] }));
}

function spelled(key: string, { type, valueHint }: Arg) {
  if (type === "positional") return valueHint ?? key.toUpperCase();
  return type === "boolean" ? `--${key}` : `--${key} ${valueHint ?? key.toUpperCase()}`;
}

function commandSection(name: string, { description, details, examples, args }: Command) {
  const entries = Object.entries(args);
  const usage = entries.flatMap(([key, arg]) => {
    if (arg.required) return [spelled(key, arg)];
    return arg.type === "positional" ? [`[${spelled(key, arg)}]`] : [];
  });
  const flags = entries.some(([, { type, required }]) => type !== "positional" && !required) ? ["[FLAGS]"] : [];
  const rows = entries.map(([key, arg]) => [`\`${spelled(key, arg)}\``, arg.description]);
  return [
    `### ${name}`,
    `\`${["ljos", name, ...usage, ...flags].join(" ")}\``,
    `${description}. ${details?.replace(/\s+/g, " ") ?? ""}`.trim(),
    rows.length > 0 && table(["Argument", "Meaning"], rows),
    `\`\`\`sh\n${examples.join("\n")}\n\`\`\``,
  ];
}

function toolRow(name: string) {
  const { description, inputSchema } = listingOf(name, TOOLS[name]);
  const keys = Object.keys(TOOLS[name].input);
  const shown = keys.map((key) => (inputSchema.required?.includes(key) ? `**\`${key}\`**` : `\`${key}\``));
  return [`\`${name}\``, description, shown.join(", "), TOOLS[name].forPersonas ? "yes" : "no"];
}

function limitRow({ key, meaning, value }: ReturnType<typeof explained>[number]) {
  return [meaning, key.endsWith("Bytes") ? formatBytes(value) : key.endsWith("Ms") ? `${value / 1000} s` : `${value}`];
}

export async function reference() {
  const commands = await Promise.all(
    Object.entries(COMMANDS).map(async ([name, load]) => [name, await load()] as const),
  );
  const plumbing = commands.filter(([, command]) => command.plumbing).map(([name]) => `\`${name}\``);
  const parts = [
    "# Reference",
    "`bun run docs:reference` writes this page from the source.",
    [
      "- Results go to stdout; progress and errors go to stderr.",
      `- Every command takes \`--help\`, and all but ${new Intl.ListFormat("en-GB").format(plumbing)} take \`--json\`.`,
      "- `-` in place of a text reads it from stdin.",
      "- Options and persona names match in any letter case. A unique prefix of a decision's id will do.",
      "- `ljos --version` prints the version.",
    ].join("\n"),
    "## Commands",
    table(
      ["Command", "What it does"],
      commands.map(([name, { description }]) => [`[\`${name}\`](#${name})`, description]),
    ),
    ...commands.flatMap(([name, command]) => commandSection(name, command)),
    "## MCP tools",
    "Arguments mean what the commands' flags do, with `decision` for ID and `choice` for `--for`. Bold ones are required.",
    table(["Tool", "Description", "Arguments", "Under `mcp --seat`"], Object.keys(TOOLS).map(toolRow)),
    `The prompt \`${RUN_A_PANEL.name}\`: ${RUN_A_PANEL.description}.`,
    "## Exit codes",
    table(
      ["Exit", "Meaning"],
      explained(EXIT, EXITS).map(({ value, meaning }) => [`${value}`, meaning]),
    ),
    "A command that a signal stops exits with 128 plus the signal's number.",
    "## Places",
    table(["Folder", "Where the variable is unset", "Holds"], PLACES),
    "## Environment variables",
    table(["Variable", "Effect"], VARIABLES),
    "## Limits",
    "Input past a limit is refused with a message that names it. The hook lets the call pass instead.",
    table(
      ["What", "Limit"],
      [
        ...explained({ hookPayloadBytes: HOOK_PAYLOAD_BYTES, hookWaitMs: HOOK_WAIT_MS, ...LIMITS }, LIMITED).map(
          limitRow,
        ),
        ["A Markdown report, which is cut to fit", `${COMMENT_BYTES.toLocaleString("en")} bytes`],
      ],
    ),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

if (import.meta.main) await Bun.write(REFERENCE, await reference());
