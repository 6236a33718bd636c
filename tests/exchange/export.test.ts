import { expect, test } from "bun:test";
import { asPersona } from "../support/deciding.ts";
import { inSession, Sandbox, until } from "../support/sandbox.ts";
import { largeExport, parseLines, query } from "./records.ts";

const cast = (box: Sandbox, id: string, persona: string, why: string) =>
  box.ok(["vote", id, "--for", "yes", "--why", why], asPersona(persona));

test("every table and column of the store comes back from an export", async () => {
  const [box, other] = [new Sandbox(), new Sandbox()];
  await box.git(["init"]);
  await box.git(["commit", "--allow-empty", "-m", "First"]);
  box.write("project/a.txt", "a\n");
  const body = "Ünïcode 🎲, \u009b a control, \u2028 and a\r\nline";
  const filing = ["--diff", "HEAD", "--options", "yes,no", "--body", body, "--attach", "a.txt", "--about", "tests"];
  const id = await box.ok(["file", "Ship?", ...filing, "--with", "reviewer,skeptic", "--quorum", "1"]);
  await cast(box, id, "reviewer", "first");
  await box.ok(["vote", id, "--withdraw"], asPersona("reviewer"));
  await box.ok(["vote", id, "--abstain", "--why", body, "--confidence", "0.1234567890123457"], asPersona("reviewer"));
  await box.ljos(["panel", id]);
  await box.ok(["remember", "Read the tests first.", "--as", "reviewer"]);
  await box.ok(["remember", "--drop", "1", "--as", "reviewer"]);
  await box.ok(["learn", id, "--outcome", "no"]);

  const exported = await box.ok(["export"]);
  expect(exported).not.toContain("\u009b");
  await other.ok(["import", "-"], { stdin: exported });
  const derived = ["snapshots", "synced_entries", "synced_repos"];
  const tables = query(box, "SELECT name FROM sqlite_schema WHERE type = 'table'").map(({ name }) => name);
  for (const table of tables.filter((name) => !derived.includes(name))) {
    const rows = (from: Sandbox) => query(from, `SELECT * FROM ${table} ORDER BY 1, 2`);
    expect(rows(box), table).not.toBeEmpty();
    expect(rows(other), table).toEqual(rows(box));
  }
  expect(await other.ok(["export"])).toBe(exported);
  expect((await box.ljos(["import", "-", "--json"], { stdin: exported })).json.records).toBe(0);
});

test("an export is a look at each open decision that has another's ballot, even a withdrawn one", async () => {
  const box = new Sandbox();
  const [voted, withdrawn, empty] = await Promise.all(["a", "b", "c"].map((title) => box.ok(["file", title])));
  await cast(box, voted, "reviewer", "because");
  await cast(box, withdrawn, "reviewer", "because");
  await box.ok(["vote", withdrawn, "--withdraw"], asPersona("reviewer"));
  await box.ok(["export"], inSession("reader"));
  const isBlind = async (id: string) =>
    (await box.ljos(["vote", id, "--for", "no", "--why", "w", "--json"], inSession("reader"))).json.blind;
  expect([await isBlind(voted), await isBlind(withdrawn), await isBlind(empty)]).toEqual([false, false, true]);
});

test("a persona's export leaves out what is sealed from it, and can be imported", async () => {
  const box = new Sandbox();
  await box.ok(["remember", "An old lesson.", "--as", "reviewer"]);
  const [sealed, own, closed] = await Promise.all(["a", "b", "c"].map((title) => box.ok(["file", title])));
  await cast(box, sealed, "reviewer", "MARKER one");
  await box.ok(["vote", sealed, "--withdraw"], asPersona("reviewer"));
  await cast(box, sealed, "reviewer", "MARKER two");
  await box.ok(["remember", "MARKER: I said yes.", "--as", "reviewer"]);
  await box.ljos(["panel", sealed, "--with", "skeptic"]);
  for (const id of [own, closed]) await cast(box, id, "reviewer", `seen on ${id}`);
  await cast(box, own, "skeptic", "mine");
  await box.ok(["learn", closed, "--outcome", "yes"]);

  const { stdout, stderr } = await box.ljos(["export"], asPersona("skeptic"));
  expect(stderr).toContain("Left out the ballots on 1 open decision");
  expect(stdout).not.toContain("MARKER");
  const types = parseLines(stdout).flatMap((record) => (record.decision === sealed ? [record.type] : []));
  expect(types).toEqual(["seat"]);
  for (const text of [`seen on ${own}`, `seen on ${closed}`, "An old lesson."]) expect(stdout).toContain(text);
  expect(await cast(box, sealed, "skeptic", "still blind")).not.toContain("not counted");
  await new Sandbox().ok(["import", "-"], { stdin: stdout });
});

test("a caller that may be a running persona subagent gets no export of open decisions", async () => {
  const box = new Sandbox();
  await cast(box, await box.ok(["file", "a"]), "reviewer", "MARKER");
  const start = { hook_event_name: "SubagentStart", session_id: "s", agent_id: "a1", agent_type: "ljos-skeptic" };
  await box.ok(["hook", "--harness", "claude"], { stdin: JSON.stringify({ ...start, cwd: box.project }) });
  expect(await box.ljos(["export"], inSession("s"))).toMatchObject({ code: 3, stdout: "" });
});

test("a pipe that waits does not lock the store", async () => {
  const box = new Sandbox();
  await box.ok(["import", "-"], { stdin: largeExport(1000) });
  const id = await box.ok(["file", "a"]);
  const wait = "touch waiting; until test -e go; do sleep 0.05; done";
  const slow = box.sh(`ljos export | { read -r first; echo "$first"; ${wait}; cat; } | ljos import -`);
  await until("the pipe to stall", () => box.exists("project/waiting"));
  await cast(box, id, "reviewer", "in between");
  box.write("project/go", "");
  expect(await slow).toMatchObject({ code: 0, stdout: "Imported nothing new.\n" });
  expect(await box.sh("set -o pipefail; ljos export | head -c 1")).toMatchObject({ code: 0, stderr: "" });
});
