import { expect, test } from "bun:test";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { asPersona } from "../support/deciding.ts";
import { inSession, Sandbox } from "../support/sandbox.ts";
import { ballot, decision, exportOf, largeExport, query, STORE } from "./records.ts";
import { ballotsIn, cast, pathOf, REF, Team } from "./team.ts";

const NOTHING = "Received nothing new from origin.\nSent nothing.";

test("ballots and outcomes go both ways, and stay sealed", async () => {
  const team = await Team.create();
  const [a, b] = [await team.clone(), await team.clone()];
  expect(await a.ok(["sync"])).toBe(NOTHING);
  const id = await a.ok(["file", "Ship?", "--with", "reviewer,skeptic"]);
  await cast(a, id, "reviewer", "yes", "MARKER");
  expect(await a.ok(["sync"])).toBe("Received nothing new from origin.\nSent 4 records of 1 decision.");
  expect(await b.ok(["sync"])).toBe("Received 1 decision, 1 ballot and 2 other records from origin.\nSent nothing.");
  expect(await b.ok(["decisions"])).toContain(id);
  expect((await b.ljos(["consensus", id], asPersona("skeptic"))).code).toBe(3);
  expect((await b.ljos(["vote", id, "--for", "no", "--why", "w", "--as", "reviewer"])).stderr).toContain(
    "already cast",
  );
  await cast(b, id, "skeptic");
  await b.ok(["learn", id, "--outcome", "yes"]);
  await b.ok(["sync"]);
  await a.ok(["sync"]);
  expect((await a.ljos(["consensus", id, "--json"])).json).toMatchObject({ counts: { yes: 2, no: 0 }, outcome: "yes" });
  const tip = await team.git("rev-parse", REF);
  expect([await a.ok(["sync"]), await b.ok(["sync"])]).toEqual([NOTHING, NOTHING]);
  expect(await team.git("rev-parse", REF)).toBe(tip);
  expect((await b.ljos(["import", "-", "--json"], { stdin: await a.ok(["export"]) })).json.ballots).toBe(0);
});

test("a voice that cast on two machines counts once, and a look travels", async () => {
  const team = await Team.create();
  const [a, b] = [await team.clone(), await team.clone()];
  const id = await a.ok(["file", "Ship?"]);
  for (const box of [a, b]) await box.ok(["sync"]);
  await cast(a, id, "reviewer", "yes");
  await a.ok(["consensus", id], inSession("reader"));
  await b.ok(["vote", id, "--for", "no", "--why", "later", "--as", "reviewer"], inSession("second"));
  await b.ok(["vote", id, "--for", "no", "--why", "after a look"], inSession("reader"));
  for (const box of [b, a, b]) await box.ok(["sync"]);
  for (const box of [a, b])
    expect((await box.ljos(["consensus", id, "--json"])).json.counts).toEqual({ yes: 1, no: 0 });
});

test("no path, lesson, other repository's decision or unshared material leaves", async () => {
  const team = await Team.create();
  const [a, b] = [await team.clone(), await team.clone()];
  a.write("project/scratch.txt", "SECRET scratch\n");
  const notes = a.write("notes.txt", "Notes for the team\n");
  const closed = await a.ok(["file", "Private", "--diff", "HEAD", "--body", "SECRET body", "--attach", notes]);
  const shared = await a.ok(["file", "Shared", "--share", "--body", "Body for the team", "--attach", notes]);
  await a.ok(["persona", "broken", "--check", `${a.home}/no-such-program`]);
  await a.ljos(["panel", closed, "--with", "broken"]);
  expect(query(a, "SELECT reason FROM absences")[0].reason).toContain(a.home);
  await cast(a, shared, "reviewer", "no", "MARKER");
  await a.ok(["remember", "SECRET lesson", "--as", "reviewer"]);
  await a.git(["init", a.path("other")]);
  await a.ok(["file", "SECRET elsewhere", "--share"], { cwd: a.path("other") });
  await a.ok(["file", "SECRET nowhere", "--share"], { cwd: a.home });

  const before = readFileSync(a.path(STORE));
  const listing = await a.ok(["sync", "--dry-run"]);
  expect(listing).toMatch(new RegExp(`${closed} +Private +new, 3 records +no material`));
  expect(listing).toMatch(new RegExp(`${shared} +Shared +new, 4 records +with body and notes.txt`));
  expect(listing + (await a.ok(["sync", "--dry-run", "--json"]))).not.toMatch(/SECRET|MARKER|"no"|reviewer/);
  expect(await team.git("for-each-ref", "refs/ljos")).toBe("");
  expect(readFileSync(a.path(STORE))).toEqual(before);

  await a.ok(["sync"]);
  const history = await team.history();
  for (const text of ["SECRET", "scratch.txt", a.root]) expect(history).not.toContain(text);
  expect(history).toContain("…/no-such-program");
  expect(await b.ok(["sync", "--dry-run"])).toMatch(/^Would receive 2 decisions, 1 ballot.*\nWould send nothing\.$/);
  expect(query(b, "SELECT id FROM decisions")).toEqual([]);
  expect(await b.git(["for-each-ref", "refs/ljos"])).toBe("");
  await b.ok(["sync"]);
  expect(await b.ok(["brief", "skeptic", shared])).toContain("Notes for the team");

  // Material that came by import stays here too.
  await b.ok(["import", "-"], { stdin: await a.ok(["export"]) });
  await cast(b, closed, "skeptic", "hold");
  await b.ok(["sync"]);
  expect(await team.history()).not.toContain("SECRET");
});

test.each([
  ["a whole", []],
  ["a shallow", ["--depth=1"]],
  ["a partial", ["--filter=blob:none"]],
])("in %s clone, sync changes only its own ref, runs no hook and needs no identity", async (_, flags) => {
  const team = await Team.create();
  await team.git("config", "uploadpack.allowFilter", "true");
  await team.git("config", "receive.fsckObjects", "true");
  await team.commit("README.md", "A second commit.\n");
  const [a, box] = [await team.clone(), await team.clone(...flags)];
  await a.ok(["file", "Theirs"]);
  await a.ok(["sync"]);
  await box.ok(["file", "Ours"]);
  await team.commit("README.md", "A commit that is not to be fetched.\n");
  await team.git("tag", "theirs", "main");
  await box.git(["tag", "-a", "-m", "Ours", "ours"]);
  box.write("project/staged.txt", "staged\n");
  await box.git(["add", "staged.txt"]);
  const settings = "user.useConfigOnly commit.gpgSign push.gpgSign push.followTags fetch.prune fetch.pruneTags";
  for (const setting of settings.split(" ")) await box.git(["config", setting, "true"]);
  for (const hook of ["pre-push", "reference-transaction", "pre-commit", "post-commit", "pre-auto-gc"]) {
    chmodSync(box.write(`project/.git/hooks/${hook}`, `#!/bin/sh\ntouch ${box.project}/ran-${hook}\nexit 1\n`), 0o755);
  }
  const state = async () =>
    (await box.sh("find . -type f ! -path './.git/objects/*' ! -path './.git/refs/ljos/*' | sort | xargs tail -n +1"))
      .stdout;
  const before = await state();
  expect(await box.ok(["sync"])).toBe("Received 1 decision from origin.\nSent 1 record of 1 decision.");
  expect(await state()).toBe(before);
  expect(await box.git(["for-each-ref", "--format=%(refname)", "refs/ljos"])).toBe(REF);
  expect(await team.git("for-each-ref", "--format=%(refname)")).toBe(`refs/heads/main\n${REF}\nrefs/tags/theirs`);
});

test("four clones that sync at once end with the same ballots, and none forces", async () => {
  const team = await Team.create();
  await team.git("config", "core.logAllRefUpdates", "always");
  const clones = await Promise.all([0, 1, 2, 3].map(() => team.clone()));
  const syncAll = () => Promise.all(clones.map((box) => box.ok(["sync"])));
  const ids = await Promise.all(clones.map((box, index) => box.ok(["file", `Change ${index}`])));
  // The first four race to make the ref.
  await syncAll();
  await syncAll();
  for (const id of ids) {
    await Promise.all(
      clones.map((box, index) => box.ok(["vote", id, "--for", "yes", "--why", "w"], inSession(`s${index}`))),
    );
    await syncAll();
  }
  await syncAll();
  expect(ballotsIn(clones[0])).toHaveLength(16);
  for (const box of clones) expect(ballotsIn(box)).toEqual(ballotsIn(clones[0]));
  const everyTip = await team.git("reflog", "--format=%H", REF);
  expect(everyTip.split("\n")).toHaveLength(20);
  expect(await team.git("rev-list", REF)).toBe(everyTip);
});

test("several syncs at once in one clone, and a second clone on the same machine", async () => {
  const team = await Team.create();
  const box = await team.clone();
  const id = await box.ok(["file", "Ship?"]);
  await Promise.all([0, 1, 2].map(() => box.ok(["sync"])));
  const second = { cwd: box.path("second") };
  await box.git(["clone", team.remote, second.cwd]);
  expect(await box.ok(["decisions"], second)).toBe("");
  await box.ok(["sync"], second);
  expect(await box.ok(["decisions"], second)).toContain(id);
});

test("a lost store comes back from the remote, and a lost ref from the store", async () => {
  const team = await Team.create();
  const box = await team.clone();
  // Large enough to be read and written in several batches.
  await box.ok(["import", "-"], { stdin: largeExport(8000, { repo: `${box.project}/.git` }) });
  await box.ok(["sync"]);
  expect(Number(await team.git("rev-list", "--count", REF))).toBeGreaterThan(1);
  await team.git("update-ref", "-d", REF);
  expect(await box.ok(["sync"])).toContain("of 1600 decisions");
  const ballots = ballotsIn(box);
  rmSync(box.path(STORE));
  expect(await box.ok(["sync"])).toContain("8000 ballots");
  expect(ballotsIn(box)).toEqual(ballots);
});

test("a malformed or newer file is named and kept, and the rest syncs", async () => {
  const team = await Team.create();
  const [a, b] = [await team.clone(), await team.clone()];
  const [cut, newer, fine] = await Promise.all(["a", "b", "c"].map((title) => a.ok(["file", title])));
  await cast(a, cut, "reviewer");
  await a.ok(["sync"]);
  const planted = {
    [pathOf(cut)]: `${await team.git("show", `${REF}:${pathOf(cut)}`)}`.slice(0, -30),
    [pathOf(newer)]: '{"type":"ljos","version":2}',
    "aa/d-aaaaaaaa.jsonl": exportOf([decision(), { type: "place", repo: "/x/.git", decision: "d-aaaaaaaa" }]),
    "bb/d-bb.jsonl": exportOf([decision({ id: "d-bb" }), ballot("a", { decision: fine, choice: "yes" })]),
    'odd "name".txt': "Hello",
  };
  await team.plant(planted);
  for (const id of [cut, newer, fine]) await cast(a, id, "skeptic");

  for (const box of [a, a, b]) {
    const { code, stderr } = await box.ljos(["sync"]);
    expect(code).toBe(1);
    expect(stderr).toContain(`${pathOf(cut)}, line 3: it is not a whole JSON object`);
    expect(stderr).toContain(`${pathOf(newer)}, line 1: a newer ljos wrote it`);
    expect(stderr).toContain("line 3: a place of this decision does not travel");
    expect(stderr).toContain("line 3: the ballot is not of the decision that the file is named for");
  }
  for (const [path, text] of Object.entries(planted))
    expect(await team.git("show", `${REF}:${path}`)).toBe(text.trim());
  expect(query(b, "SELECT id FROM decisions")).toEqual([{ id: fine }]);
  expect([ballotsIn(a).length, ballotsIn(b).length]).toEqual([4, 1]);

  const repair = await a.ljos(["sync", "--repair", "--json"]);
  expect(repair.json.repaired).toHaveLength(4);
  expect((await b.ljos(["sync", "--json"])).json.unreadable).toMatchObject([{ path: pathOf(newer), newer: true }]);
  expect(ballotsIn(b)).toHaveLength(3);
});

test("a remote that refuses or is locked is quoted, and the next sync sends everything", async () => {
  const team = await Team.create();
  const box = await team.clone();
  await box.ok(["file", "Ship?"]);
  const hook = team.host.write("remote.git/hooks/pre-receive", "#!/bin/sh\necho 'branches only' >&2\nexit 1\n");
  chmodSync(hook, 0o755);
  expect(await box.ljos(["sync"])).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("branches only"),
  });
  rmSync(hook);
  const lock = team.host.write(`remote.git/${REF}.lock`, "");
  expect(await box.ljos(["sync"])).toMatchObject({ code: 1, stderr: expect.stringContaining("cannot lock ref") });
  rmSync(lock);
  box.write(`project/.git/${REF}.lock`, "");
  expect(await box.ok(["sync"])).toContain("Sent 1 record");
});

test("which remote, and who may sync", async () => {
  const team = await Team.create();
  const box = await team.clone();
  const fails = async (args: string[], code: number, message: string, options = {}) =>
    expect(await box.ljos(["sync", ...args], options)).toMatchObject({
      code,
      stderr: expect.stringContaining(message),
    });
  await fails([], 3, "A persona cannot sync", asPersona("skeptic"));
  await fails([], 2, "needs a git repository", { cwd: box.home });
  await fails(["nowhere"], 1, "Cannot fetch from nowhere");
  await fails(["--", "--upload-pack=touch ran"], 1, "Cannot fetch from");
  expect(box.exists("project/ran")).toBe(false);
  await box.git(["remote", "rename", "origin", "team"]);
  expect(await box.ok(["sync"])).toContain("from team");
  await box.git(["remote", "add", "fork", team.remote]);
  await fails([], 2, "Name the one to sync with: fork or team");
  await box.git(["config", `url.${team.remote}.insteadOf`, "file://dev:TOKEN@/team"]);
  expect(await box.ok(["sync", "file://dev:TOKEN@/team"])).toContain("from file:///team.");
  const alone = new Sandbox();
  await alone.git(["init"]);
  expect((await alone.ljos(["sync"])).stderr).toContain("has no remote");
});

test("an unshared diff is taken again from a clone that has both its ends, and only then", async () => {
  const team = await Team.create();
  await team.commit("a.txt", "A new line\n");
  const [a, b, shallow] = [await team.clone(), await team.clone(), await team.clone("--depth=1")];
  const file = (...flags: string[]) => a.ok(["file", "Ship?", "--diff", ...flags]);
  const committed = [await file("HEAD~1"), await file("HEAD~1..HEAD")];
  const withBody = await file("HEAD~1", "--body", "Look closely.");
  a.write("project/a.txt", "Not committed\n");
  const uncommitted = await file("HEAD~1");
  for (const box of [a, b, shallow]) await box.ok(["sync"]);
  b.write("project/a.txt", "Other work\n");

  const materialIn = async (box: Sandbox, id: string) =>
    (await box.ok(["brief", "skeptic", id])).split("## Material")[1];
  for (const id of committed) {
    expect(await materialIn(b, id)).toContain("+A new line");
    expect(await materialIn(b, id)).toBe(await materialIn(a, id));
  }
  expect((await b.ljos(["panel", "--again", withBody])).stderr).toContain("without --share");
  for (const [box, id] of [
    [b, withBody],
    [b, uncommitted],
    [shallow, committed[0]],
  ] as const) {
    expect(await box.ljos(["brief", "skeptic", id])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--share"),
    });
  }
});
