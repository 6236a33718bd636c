import { expect, test } from "bun:test";
import { asPersona } from "../support/deciding.ts";
import { Sandbox } from "../support/sandbox.ts";
import { ballot, decision, END, exportOf, HEADER, largeExport, lines, outcome, parseLines, query } from "./records.ts";

const GOOD = [decision(), ballot("reviewer"), ballot("skeptic", { choice: "hold" }), ballot("tester")];
const ID = "d-aaaaaaaa";
const importing = (box: Sandbox, stdin: string | Uint8Array) => box.ljos(["import", "-"], { stdin });

test("an import says what was new, shows no ballot, and changes nothing the second time", async () => {
  const box = new Sandbox();
  const path = box.write("record.jsonl", exportOf(GOOD));
  expect(await box.ok(["import", path])).toBe("Imported 1 decision and 3 ballots.");
  expect((await box.ljos(["consensus", ID, "--json"])).json.counts).toEqual({ ship: 2, hold: 1 });
  const before = await box.ok(["export"]);
  expect((await box.ljos(["import", path, "--json"])).json).toEqual({ records: 0, decisions: 0, ballots: 0 });
  expect(await box.ok(["export"])).toBe(before);
});

test.each([
  ["a byte order mark and CRLF", `\ufeff${exportOf(GOOD).replaceAll("\n", "\r\n")}`],
  ["blank lines", `\n${exportOf(GOOD).replaceAll("\n", "\n \t\n")}`],
  ["no last line end", exportOf(GOOD).trim()],
  ["two exports in a row", `${exportOf(GOOD.slice(0, 2))}\ufeff${exportOf(GOOD)}`],
])("takes %s", async (_, text) => {
  expect((await importing(new Sandbox(), text)).stdout).toBe("Imported 1 decision and 3 ballots.\n");
});

test("a bad line is named, and nothing is imported", async () => {
  const box = new Sandbox();
  const last = (record: unknown) => exportOf([...GOOD, record]);
  const other = (fields: object) => last(decision({ id: "d-b", ...fields }));
  const cases: [string | Uint8Array, string][] = [
    [last("{oops"), "line 6: it is not a whole JSON object"],
    [last([1]), "line 6: it is not a whole JSON object"],
    [last({ type: "ballet" }), "line 6: its `type` is not that of any record"],
    [last(ballot("a", { choice: "MARKER" })), `line 6: the ballot's \`choice\` is not an option of ${ID}`],
    [last(ballot("a", { decision: "d-aaaa" })), "line 6: the ballot is of d-aaaa, which is neither above it nor in"],
    [last(ballot("a", { confidence: 80 })), "line 6: the ballot's `confidence` must be a number from 0 to 1"],
    [last(ballot("a", { why: undefined })), "line 6: the ballot has no `why`"],
    [last(ballot("a", { why: "x".repeat(65_537) })), "`why` must be within 64 KiB"],
    [last(ballot("a", { weight: 9 })), "the ballot has an unknown field `weight`"],
    [last(ballot("a", { blind: "yes" })), "`blind` must be true or false"],
    [last(ballot("a", { at: 1e18 })), "`at` must be a time"],
    [last(ballot("a", { persona: "../a" })), "`persona` must be a persona's name"],
    [
      last(ballot("reviewer", { why: "MARKER" })),
      "line 6: there is already a ballot with this id, and its `why` differs",
    ],
    [last(decision({ options: ["a", "b"] })), "already a decision with this id, and its `options` differs"],
    [other({ options: ["one"] }), "`options` must be 2 to 64 options"],
    [other({ options: ["a", "A"] }), "`options` must be options that differ"],
    [other({ quorum: 0 }), "`quorum` must be a whole number, 1 or more"],
    [other({ supersedes: "d-b" }), "supersedes itself"],
    [
      other({ diff: { rev: "main", base: "--output=x", head: null, digest: "" } }),
      "`diff.base` must be a git object's",
    ],
    [last(outcome({ outcome: "maybe" })), "the outcome is not an option"],
    [
      last({ type: "withdrawal", decision: ID, ballot: "none", at: 1 }),
      "the withdrawal is of a ballot that is neither",
    ],
    [last({ type: "part", decision: ID, position: 0, kind: "body", name: "", text: "" }), "is past the last"],
    [lines([HEADER, ...GOOD]), "line 5: the file stops here, before its end line"],
    [exportOf(GOOD).slice(0, -40), "line 5: it is not a whole JSON object. It was cut off"],
    [lines([HEADER, ...GOOD]) + exportOf([]), "line 6: an export starts here"],
    [lines([HEADER, END, ...GOOD]), "line 3: it follows the end line"],
    [lines([{ ...HEADER, version: 2 }, END]), "line 1: a newer ljos wrote it (format 2; this one reads up to 1)"],
    [lines(GOOD), "line 1: it is not the header"],
    ["", "the file is empty"],
    [Buffer.from(`\ufeff${exportOf(GOOD)}`, "utf16le"), "line 1: it is not UTF-8 text"],
  ];
  for (const [text, message] of cases) {
    const { code, stdout, stderr } = await importing(box, text);
    expect(stderr).toContain(message);
    expect(stderr).toContain("Nothing was imported");
    expect(stderr).not.toContain("MARKER");
    expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
    expect(query(box, "SELECT id FROM decisions UNION ALL SELECT id FROM ballots")).toEqual([]);
  }
});

test("what is not an export at all is refused by name", async () => {
  const box = new Sandbox();
  for (const [path, message] of [
    ["absent.jsonl", "There is no file absent.jsonl"],
    [".", "is a folder"],
    ["/dev/zero", "line 1: it is over the limit of 32 MiB"],
  ]) {
    expect(await box.ljos(["import", path])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  }
});

test("a persona may not import", async () => {
  const result = await new Sandbox().ljos(["import", "-"], { stdin: exportOf(GOOD), ...asPersona("skeptic") });
  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining("A persona cannot import") });
});

test("after a merge, the earliest ballot of a voice stands, and one cast after a look is not counted", async () => {
  const box = new Sandbox();
  const at = decision().at;
  await importing(box, exportOf([decision(), ballot("reviewer", { at: at + 5 }), ballot("skeptic", { at: at + 5 })]));
  const elsewhere = [
    ballot("reviewer", { id: "earlier", session: "other", choice: "hold" }),
    ballot("tester", { session: "other", at: at + 2 }),
    { type: "look", decision: ID, id: "l", session: "third", persona: "skeptic", at: at + 3 },
  ];
  await importing(box, exportOf(elsewhere));
  expect((await box.ljos(["consensus", ID, "--json"])).json.counts).toEqual({ ship: 0, hold: 1 });
});

test.each(["outcome", "ballot"])("a merge that brings an earlier %s leaves no stale verdict", async (type) => {
  const history = parseLines(largeExport(1500)).slice(1, -1);
  const at = history.at(-1).at + 100;
  const open = [decision({ at }), ballot("reviewer", { at }), ballot("skeptic", { choice: "hold", at })];
  const late = history.filter((record, index) => record.type === type && index % 36 < 12);
  const verdictAfter = async (box: Sandbox, records: unknown[]) => {
    await box.ok(["import", "-"], { stdin: exportOf(records) });
    return (await box.ljos(["consensus", ID, "--json"])).json;
  };
  const box = new Sandbox();
  const before = await verdictAfter(box, [...history.filter((record) => !late.includes(record)), ...open]);
  expect(query(box, "SELECT at FROM snapshots")).not.toBeEmpty();
  const after = await verdictAfter(box, late);
  expect(after).not.toEqual(before);
  expect(after).toEqual(await verdictAfter(new Sandbox(), [...history, ...open]));
});

test("odd but valid records break no later command", async () => {
  const box = new Sandbox();
  const options = ["__proto__", "constructor"];
  const odd = { session: "", model: "", harness: "__proto__", why: "\0\ud800", confidence: 1, choice: "__proto__" };
  const latest = Date.UTC(9999, 11);
  const records = [
    decision({ options, at: 0, supersedes: "d-b", cwd: "/no/such/folder" }),
    decision({ id: "d-b", options, supersedes: ID, at: latest }),
    ballot("constructor", { ...odd, at: 0 }),
    ballot("constructor", { ...odd, decision: "d-b", at: latest }),
    outcome({ outcome: "constructor", at: 0 }),
  ];
  expect((await importing(box, exportOf(records))).code).toBe(0);
  expect((await importing(box, exportOf(records))).stdout).toBe("Imported nothing new.\n");
  for (const args of [["consensus", ID], ["consensus", "d-b"], ["decisions"], ["personas"], ["export"]])
    await box.ok(args);
});
