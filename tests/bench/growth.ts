// Ten times the input may cost at most ten times the time and the memory.
import { HOOK_PAYLOAD_BYTES } from "../../src/hook/main.ts";
import { LIMITS } from "../../src/system/limits.ts";
import { BINARY, Sandbox } from "../support/sandbox.ts";
import { payload } from "../support/stand-in.ts";
import { interleave, memoryRow, type Row, timeRow, weighed } from "./frame.ts";

const text = (size: number) => `${"x".repeat(63)}\n`.repeat(size / 64);

type Work = (box: Sandbox, share: number) => Promise<[argv: string[], options?: { stdin: string }]>;

/** Each gives a command whose input is that share of its limit. */
const WORKS: Record<string, Work> = {
  async "the hook's payload"(_, share) {
    const command = `ljos vote d-1 --why - <<'END'\n${text(HOOK_PAYLOAD_BYTES * 0.9 * share)}END`;
    return [
      [BINARY, "hook"],
      { stdin: JSON.stringify(payload("claude/PreToolUse.Bash.subagent", { tool_input: { command } })) },
    ];
  },
  "a body to file": async (_, share) => [
    [BINARY, "file", "Q", "--body", "-"],
    { stdin: text(LIMITS.materialBytes * share) },
  ],
  async "a brief's material"(box, share) {
    return [
      [
        BINARY,
        "brief",
        "reviewer",
        await box.ok(["file", "Q", "--body", "-"], { stdin: text(LIMITS.materialBytes * share) }),
      ],
    ];
  },
  async "a run's output"(box, share) {
    await box.ok([
      "persona",
      `c${share * 10}`,
      "--check",
      `yes | head -c ${Math.round(LIMITS.runOutputBytes * share)}`,
    ]);
    return [[BINARY, "panel", "Q", "--with", `c${share * 10}`]];
  },
  async "the personas on a panel"(box, share) {
    const names = Array.from({ length: 60 * share }, (_, index) => `p${index}`);
    for (const name of names) box.write(`.config/ljos/personas/${name}.md`, "---\ncheck: true\n---\n");
    return [[BINARY, "panel", "Q", "--with", names.join()]];
  },
};

export async function bench(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, work] of Object.entries(WORKS)) {
    const box = new Sandbox();
    const [tenth, whole] = [await work(box, 0.1), await work(box, 1)];
    const { small, large } = await interleave(
      { small: () => weighed(box, ...tenth), large: () => weighed(box, ...whole) },
      5,
    );
    rows.push(
      timeRow(`ten times ${name}: time`, large, small, 10),
      memoryRow(`ten times ${name}: memory`, large, small, 10),
    );
  }
  return rows;
}
