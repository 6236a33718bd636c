// The hook and `vote` against an empty compiled program. This process plays the harness.
import { Database } from "bun:sqlite";
import { readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { BINARY, Sandbox } from "../support/sandbox.ts";
import { baseline, interleave, memoryRow, type Row, timed, timeRow, weighed } from "./frame.ts";

let calls = 0;

function payload(command: string, event = "PreToolUse", id = `toolu_${++calls}`) {
  const caller = { session_id: "s", agent_id: "a1", agent_type: "ljos-reviewer", model: "m", cwd: "/project" };
  return JSON.stringify({
    ...caller,
    hook_event_name: event,
    tool_name: "Bash",
    tool_input: { command },
    tool_use_id: id,
  });
}

const hook = (box: Sandbox, stdin: string) => timed(box, [BINARY, "hook"], { stdin });
const LINE = "ljos vote d-4k7m2p9x --for ship --why 'It does what it says.'";

export async function bench(): Promise<Row[]> {
  const [empty, stdin, write] = [await baseline("empty"), await baseline("stdin"), await baseline("write")];
  const [box, voting, cluttered, blocked] = [new Sandbox(), new Sandbox(), await clutteredBox(), new Sandbox()];
  blocked.write(join(blocked.env.XDG_RUNTIME_DIR, "ljos"), "not a folder");
  const plain = Object.entries({ Node: ["node", "hook.cjs"], Python: ["python3", "hook.py"] }).flatMap(
    ([name, [program, file]]) => {
      const path = Bun.which(program, { PATH: "/usr/bin:/usr/local/bin" }) ?? Bun.which(program);
      const argv = [path ?? "", join(import.meta.dir, "baselines", file)];
      return path ? [[name, () => timed(box, argv, { stdin: payload(LINE) })] as const] : [];
    },
  );
  const result = await interleave<string>({
    empty: () => timed(box, [empty], { stdin: payload(LINE) }),
    stdin: () => timed(box, [stdin], { stdin: payload(LINE) }),
    write: () => timed(box, [write]),
    other: () => hook(box, payload("git status")),
    record: () => hook(box, payload(LINE)),
    parsed: () => hook(box, payload(`cd src; ${LINE} 2>&1 | tail -n 5`)),
    cluttered: () => hook(cluttered, payload(LINE)),
    blocked: () => hook(blocked, payload(LINE)),
    vote: () => claimAndVote(voting),
    ...Object.fromEntries(plain),
  });
  const peak = await interleave(
    {
      empty: () => weighed(box, [empty]),
      record: () => weighed(box, [BINARY, "hook"], { stdin: payload(LINE) }),
    },
    30,
  );
  const base = result.empty;
  return [
    timeRow("a program that only reads its stdin", result.stdin, base),
    timeRow("hook, a call that is not ljos", result.other, base, 1.2),
    timeRow("hook, keeping a record", result.record, base, 2),
    timeRow("hook, keeping a record of a line that it must parse", result.parsed, base),
    timeRow("hook, beside 10,000 stale records and a locked store", result.cluttered, base, 2),
    timeRow("hook, with an unusable runtime folder", result.blocked, base, 2),
    ...plain.map(([name]) => timeRow(`the same hook in plain ${name}`, result[name], base)),
    memoryRow("hook, peak memory as it keeps a record", peak.record, peak.empty, 1.5),
    timeRow("a program that only writes one row durably", result.write, base),
    timeRow("`vote`, with its claim and a durable write", result.vote, base, 3.5),
  ];
}

async function claimAndVote(box: Sandbox) {
  rmSync(join(box.env.XDG_RUNTIME_DIR, "ljos/calls"), { recursive: true, force: true });
  const id = await box.ok(["file", "Ship it?"]);
  await hook(box, payload(`ljos vote ${id} --for yes --why 'It works.' --json`));
  const sample = await timed(box, [BINARY, "vote", id, "--for", "yes", "--why", "It works.", "--json"]);
  if (JSON.parse(sample.stdout).evidence !== "call") throw new Error("the vote took no record");
  return sample;
}

const locks: Database[] = [];

async function clutteredBox() {
  const box = new Sandbox();
  await box.ok(["file", "Ship it?"]);
  await hook(box, payload(LINE));
  const harnesses = join(box.env.XDG_RUNTIME_DIR, "ljos/calls");
  const folder = join(harnesses, readdirSync(harnesses)[0]);
  const record = box.read(join(folder, readdirSync(folder)[0]));
  for (let index = 0; index < 10_000; index++) utimesSync(box.write(join(folder, `${index}.json`), record), 1, 1);
  const lock = new Database(box.path(".local/share/ljos/ljos.db"));
  lock.run("BEGIN EXCLUSIVE");
  locks.push(lock);
  return box;
}
