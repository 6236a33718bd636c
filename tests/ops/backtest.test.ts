import { expect, test } from "bun:test";
import { Sandbox } from "../support/sandbox.ts";
import { history, rightWith } from "../verdict/cases.ts";

const VOTES = "item,voter,choice\n1,a,yes\n1,b,no\n2,a,no\n2,b,yes\n2,c,yes\n3,a,yes\n3,b,yes\n";
const TRUTH = "item,truth\n1,yes\n2,no\n3,yes\n";

function backtest(votes, truth, flags = ["--json"]) {
  const box = new Sandbox();
  box.write("project/votes.csv", votes);
  box.write("project/truth.csv", truth);
  return box.ljos(["backtest", "votes.csv", "truth.csv", ...flags]);
}

const files = (cases) => [
  ["item,voter,choice", ...cases.flatMap(({ votes }, item) => votes.map((v) => [item, v.voter, v.choice]))].join("\n"),
  ["item,truth", ...cases.map(({ truth }, item) => [item, truth])].join("\n"),
];

test("items replay in TRUTH's order, and a tie earns half a point", async () => {
  const { json } = await backtest(VOTES, TRUTH);
  expect(json).toMatchObject({ items: 3, majority: 0.5 });
  expect(json.predictions[0]).toEqual({ item: "1", choice: null, probability: 0.5 });
  expect(json.voters.map(({ voter, accuracy }) => [voter, accuracy])).toEqual([
    ["a", 1],
    ["b", 1 / 3],
    ["c", 0],
  ]);
  const reversed = await backtest(VOTES, "item,truth\n3,yes\n2,no\n1,yes\n");
  expect(reversed.json.predictions.map(({ item }) => item)).toEqual(["3", "2", "1"]);
});

test("the text puts the rule beside the majority and each voter, above a reliability plot", async () => {
  const cases = history(300, { good: rightWith(0.9, 1), b: rightWith(0.55, 2), c: rightWith(0.55, 3) });
  const [{ stdout }, { json }] = await Promise.all([backtest(...files(cases), []), backtest(...files(cases))]);
  expect(json.accuracy).toBeGreaterThan(json.majority + 0.1);
  const shares = { "the rule": json.accuracy, "the majority": json.majority, good: json.voters[0].accuracy };
  for (const [name, share] of Object.entries(shares)) {
    expect(stdout).toMatch(new RegExp(`^${name} +${(100 * share).toFixed(1)}% +300`, "m"));
  }
  expect(stdout).toMatch(/^80% to 90% +\d+ +\d+% +#+\.*\|/m);
});

test("a truth, even one that no ballot names, changes no prediction up to its own", async () => {
  const [plain, changed] = await Promise.all(
    [TRUTH, TRUTH.replace("3,yes", "3,neither")].map((t) => backtest(VOTES, t)),
  );
  expect(changed.json.predictions).toEqual(plain.json.predictions);
  expect(changed.stderr).toContain('truth.csv, row 4: no ballot on any item chose "neither"');
});

test("numbers match as a spreadsheet rewrites them, and a choice that is never right gets a note", async () => {
  const votes = "item,voter,choice\n1,a,1.0\n1,b,1E+00\n1,c,１\n2,a,1.10\n2,b,NaN\n";
  const { json, stderr } = await backtest(votes, "item,truth\n1,1\n2,1.1\n");
  expect(json.voters.map(({ accuracy }) => accuracy)).toEqual([1, 0.5, 0.5]);
  expect(stderr).toContain('the truth of no item: "1.10", "NaN"');
});

test("a voter on another model is another voter", async () => {
  const { json } = await backtest("item,voter,choice,model\n1,a,yes,x\n2,a,yes,y\n3,a,yes,x\n", TRUTH);
  expect(json.voters).toMatchObject([
    { model: "x", ballots: 2 },
    { model: "y", ballots: 1 },
  ]);
});

test.each([
  ["a byte order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["semicolons", (text) => text.replaceAll(",", ";")],
  ["tabs", (text) => text.replaceAll(",", "\t")],
  ["spaces", (text) => text.replaceAll(",", " , ")],
  ["quotes", (text) => text.replace(/\w+/g, '"$&"')],
  ["a header in capitals", (text) => text.replace(/.*/, (header) => header.toUpperCase())],
  ["a title", (text) => `"Votes, by item\n\n${text}`],
  ["blank rows", (text) => text.replaceAll("\n", "\n\n,,\n")],
  ["another column", (text) => text.replace(/^.+/gm, "note; more,$&")],
  ["options in another case", (text) => text.replace(/yes\n$/, "YES\n")],
])("files with %s give the same result", async (_, change) => {
  const [clean, changed] = await Promise.all([backtest(VOTES, TRUTH), backtest(change(VOTES), change(TRUTH))]);
  expect(changed.json).toEqual(clean.json);
});

test("abstentions and items without a truth are left out, with a note", async () => {
  const [clean, more] = await Promise.all([
    backtest(VOTES, TRUTH),
    backtest(`${VOTES}3,c,\n4,a,\n5,a,yes\n`, `${TRUTH}4,no\n`),
  ]);
  expect(more.json).toEqual(clean.json);
  expect(more.stderr).toMatch(/1 item with ballots and no row in truth.csv.*\n.*1 item on which every voter abstained/);
});

test.each([
  ["votes.csv, row 1: no column choice", VOTES.replace("choice", "pick"), TRUTH],
  ["truth.csv, row 1: no column truth", VOTES, TRUTH.replace("truth", "answer")],
  ["votes.csv, row 1: two columns are named item", VOTES.replace("choice", "choice,item"), TRUTH],
  ['votes.csv, row 10: "a" votes twice on item "1", here and on row 2', `${VOTES}\n1,A,no\n`, TRUTH],
  ['truth.csv, row 6: item "4" has no ballots in votes.csv', VOTES, `Title\n${TRUTH}4,no\n`],
  ['truth.csv, row 5: item "1" is also on row 2', VOTES, `${TRUTH}1,no\n`],
  ["truth.csv, row 3: the truth is empty", VOTES, TRUTH.replace("2,no", "2,")],
  ["votes.csv, row 9: it has 4 cells and the header has 3", `${VOTES}3,c,yes, but\n`, TRUTH],
  ["votes.csv, row 9: it has 2 cells", `${VOTES}3,c\n`, TRUTH],
  ["votes.csv is not valid CSV", `${VOTES}3,c,"yes\n`, TRUTH],
  ["votes.csv is empty", "", TRUTH],
  ["truth.csv has no rows", VOTES, "item,truth\n"],
])("bad input is named: %s", async (message, votes, truth) => {
  const { code, stderr } = await backtest(votes, truth);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test.each([
  [[], "No decision has both ballots and an outcome"],
  [["votes.csv"], "Give both"],
  [["votes.csv", "truth.csv"], "There is no file"],
])("backtest %j says what is missing", async (args, message) => {
  const { code, stderr } = await new Sandbox().ljos(["backtest", ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});
