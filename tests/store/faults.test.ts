import { Database } from "bun:sqlite";
import { expect, test } from "bun:test";
import { chmodSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { largeExport, query, STORE } from "../exchange/records.ts";
import { cast, Team } from "../exchange/team.ts";
import { inSession, type Result, Sandbox } from "../support/sandbox.ts";

const FOLDER = dirname(STORE);

/** Root ignores permissions until it gives that power up. */
const UNPRIVILEGED =
  process.getuid?.() === 0
    ? [Bun.which("setpriv") ?? "setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
    : [];

/** A store with a ballot in it, and every kind of command that has something to write there. */
async function scene() {
  const team = await Team.create();
  const [box, other] = [await team.clone(), await team.clone()];
  await other.ok(["file", "Theirs"]);
  await other.ok(["sync"]);
  const id = await box.ok(["file", "Ship?"]);
  await cast(box, id, "reviewer", "yes", "MARKER");
  const commands = [
    ["vote", id, "--for", "no", "--why", "Not yet."],
    ["file", "Another"],
    ["learn", id, "--outcome", "yes"],
    ["remember", "A lesson.", "--as", "reviewer"],
    ["consensus", id],
    ["export"],
    ["import", box.write("record.jsonl", largeExport(50))],
    ["sync"],
  ];
  const runAll = (prefix: string[] = []) =>
    Promise.all(commands.map((args) => box.run([...prefix, `${box.bin}/ljos`, ...args], inSession("new"))));
  return { box, id, runAll };
}

/** Each file's identity and bytes. */
const filesOf = (box: Sandbox) =>
  readdirSync(box.path(FOLDER)).map((name) => {
    const path = box.path(`${FOLDER}/${name}`);
    return { name, inode: statSync(path).ino, hash: Bun.SHA256.hash(readFileSync(path), "hex") };
  });

function expectAllFail(box: Sandbox, results: Result[], message: RegExp) {
  for (const { code, stdout, stderr } of results) {
    expect(stderr).toMatch(message);
    expect(stderr).toContain(box.path(STORE));
    expect(stderr.trim().split("\n")).toHaveLength(1);
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  }
}

/** As on a full disk, a write past this many bytes of any file fails. */
const withRoomFor = (box: Sandbox, bytes: number) => [
  `${box.bin}/bash`,
  "-c",
  `trap '' XFSZ; ulimit -f ${Math.ceil(bytes / 1024)}; exec "$@"`,
  "bash",
];

test("a disk with no room for a write's journal", async () => {
  const { box, id, runAll } = await scene();
  const before = filesOf(box);
  expectAllFail(box, await runAll(withRoomFor(box, 4096)), /could not be written.*free some space/);
  expect(filesOf(box)).toEqual(before);
  await cast(box, id, "skeptic");
});

test("a disk that fills up halfway through an import or an export", async () => {
  const { box } = await scene();
  const before = filesOf(box);
  const path = box.write("large.jsonl", largeExport(10_000));
  expectAllFail(box, [await box.run([...withRoomFor(box, 1e6), "ljos", "import", path])], /could not be written/);
  expect(filesOf(box)).toEqual(before);

  await box.ok(["import", path]);
  await box.ok(["export"]);
  const spooling = await box.run([...withRoomFor(box, 1e6), "ljos", "export"]);
  expect(spooling).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("set TMPDIR") });
  expect(readdirSync(box.env.TMPDIR)).toEqual([]);
  if (process.platform === "linux") {
    expect(await box.sh("ljos export >/dev/full")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("no space"),
    });
  }
});

test.each([
  ["file", STORE, 0o400],
  ["folder", FOLDER, 0o500],
])("a read-only %s refuses writes and looks, and can still be listed", async (_, path, mode) => {
  const { box, id, runAll } = await scene();
  const before = filesOf(box);
  chmodSync(box.path(path), mode);
  box.onRemove(() => chmodSync(box.path(path), 0o700));
  const results = await runAll(UNPRIVILEGED);
  expectAllFail(box, results, /is read-only here.*permissions/);
  expect(results[0].stderr).toContain("ljos_vote");
  expect((await box.run([...UNPRIVILEGED, "ljos", "decisions"])).stdout).toContain(id);
  expect(filesOf(box)).toEqual(before);
});

test("a locked store is waited for, and then named", async () => {
  const { box, id, runAll } = await scene();
  const before = filesOf(box);
  using holder = new Database(box.path(STORE));
  holder.run("BEGIN EXCLUSIVE");
  expectAllFail(box, await runAll(), /is locked by another process/);
  holder.run("ROLLBACK");
  expect(filesOf(box)).toEqual(before);

  holder.run("BEGIN EXCLUSIVE");
  const waiting = cast(box, id, "skeptic");
  await Bun.sleep(500);
  holder.run("ROLLBACK");
  expect(await waiting).toContain("skeptic voted");
});

test.each<[string, (bytes: Buffer) => Uint8Array]>([
  ["replaced by text", () => Buffer.from("Not a store.\n")],
  ["cut in half", (bytes) => bytes.subarray(0, bytes.length / 2)],
  ["zeroed at its start", (bytes) => bytes.fill(0, 0, 100)],
  ["overwritten after its first page", (bytes) => bytes.fill(0x55, 4096)],
])("a store that was %s is left as it is", async (_, damage) => {
  const { box, runAll } = await scene();
  box.write(STORE, damage(readFileSync(box.path(STORE))));
  const before = filesOf(box);
  expectAllFail(box, await runAll(), /is damaged.*move it away/);
  expect(filesOf(box)).toEqual(before);
});

test.each([
  ["a newer ljos's store", "PRAGMA user_version = 999", /written by a newer ljos \(format 999.*Upgrade/],
  ["another program's database", "PRAGMA application_id = 7", /another program's database/],
  [
    "another program's database with a version",
    "PRAGMA application_id = 0; PRAGMA user_version = 12",
    /another program's/,
  ],
])("%s is left as it is", async (_, sql, message) => {
  const { box, runAll } = await scene();
  {
    using db = new Database(box.path(STORE));
    db.run(sql);
  }
  const before = filesOf(box);
  expectAllFail(box, await runAll(), message);
  expect(filesOf(box)).toEqual(before);
});

test("a file where the store's folder belongs, and a folder where the store does", async () => {
  const box = new Sandbox();
  box.write(FOLDER, "Mine.\n");
  expectAllFail(box, [await box.ljos(["file", "Ship?"])], /cannot be opened/);
  expect(box.read(FOLDER)).toBe("Mine.\n");
  rmSync(box.path(FOLDER));
  box.write(`${STORE}/mine`, "Mine.\n");
  expectAllFail(box, [await box.ljos(["file", "Ship?"])], /cannot be opened/);
});

test("many processes may find no store at once", async () => {
  const box = new Sandbox();
  await Promise.all(Array.from({ length: 12 }, (_, index) => box.ok(["file", `Change ${index}`])));
  expect(query(box, "SELECT id FROM decisions")).toHaveLength(12);
});
