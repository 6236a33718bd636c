// Promise 4: `kill -9` at random moments.
import { expect, test } from "bun:test";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { largeExport, query, STORE } from "../exchange/records.ts";
import { ballotsIn, REF, Team } from "../exchange/team.ts";
import { BINARY, inSession, type Options, Sandbox } from "../support/sandbox.ts";
import { LONG, SEED, sized } from "./size.ts";

const KILLS = sized(8, 100);
const TIMEOUT_MS = 180_000 + KILLS * 10_000;

/** Kills one kind of command, and counts how each try ended. */
class Killer {
  readonly tally = { killed: 0, inAWrite: 0, finishedFirst: 0 };
  private draws = 0;
  /** How long the command takes, as far as is known. */
  private span = 50;

  constructor(private readonly name: string) {}

  random() {
    return Bun.hash.xxHash32(`${SEED} ${this.name} ${this.draws++}`) / 2 ** 32;
  }

  /** Repeats a round until enough of its kills have found their process alive. */
  async rounds(round: (index: number) => Promise<void>) {
    for (let index = 0; this.tally.killed < KILLS; index++) await round(index);
    if (LONG) console.log(`${this.name}, seed ${SEED}:`, JSON.stringify(this.tally));
  }

  /**
   * Half of the kills fall anywhere in the run. A write is a small part of it, so the others wait for its journal.
   * With `group`, the command's children die with it, as when a CI job is cancelled.
   */
  async kill(box: Sandbox, args: string[], { env }: Options = {}, group = false) {
    const journal = box.path(`${STORE}-journal`);
    const [aimed, share] = [this.random() < 0.5, this.random()];
    const started = performance.now();
    const options = { cwd: box.project, env: { ...box.env, ...env }, detached: true };
    const child = Bun.spawn([BINARY, ...args], { ...options, stdout: "pipe", stderr: "pipe" });
    const running = () => child.exitCode === null && child.signalCode === null;
    const waitFor = async (done: () => boolean) => {
      while (running() && !done()) await new Promise(setImmediate);
    };
    if (aimed) await waitFor(() => existsSync(journal));
    const now = performance.now();
    const moment = aimed ? now + share ** 2 * Math.max(2, started + this.span - now) : started + share * this.span;
    await waitFor(() => performance.now() >= moment);
    if (running()) killQuietly(group ? -child.pid : child.pid);
    await child.exited;
    const [stdout, stderr] = await Promise.all([child.stdout.text(), child.stderr.text()]);

    if (child.signalCode === "SIGKILL") {
      this.tally.killed++;
      if (existsSync(journal)) this.tally.inAWrite++;
      this.span *= 1.15;
    } else {
      expect(child.exitCode, stderr).toBe(0);
      this.tally.finishedFirst++;
      this.span = performance.now() - started;
    }
    return { acknowledged: stdout !== "" };
  }

  /** Runs the command once to its end, to learn how long it takes. */
  async time(work: () => Promise<unknown>) {
    const started = performance.now();
    await work();
    this.span = performance.now() - started;
  }
}

function killQuietly(pid: number) {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has just ended.
  }
}

/** ljos is the first to open the store after a kill, so that the recovery is its own. */
async function expectSound(box: Sandbox) {
  await box.ok(["decisions", "--open"]);
  expect(query(box, "PRAGMA integrity_check")).toEqual([{ integrity_check: "ok" }]);
}

const countOf = (box: Sandbox, table: string) => query(box, `SELECT count(*) AS n FROM ${table}`)[0].n;

test(
  "vote: every acknowledged ballot stays, and a retry leaves exactly one",
  async () => {
    const box = new Sandbox();
    const id = await box.ok(["file", "Ship?"]);
    const args = ["vote", id, "--for", "yes", "--why", "A long reason. ".repeat(2000)];
    const killer = new Killer("vote");
    const sessions = () => ballotsIn(box).map(({ session }) => session);
    const acknowledged = ["first"];
    await killer.time(() => box.ok(args, inSession("first")));
    await killer.rounds(async (index) => {
      const [victim, bystander] = [`victim ${index}`, `bystander ${index}`];
      const beside = index % 2 === 1 && box.ok(args, inSession(bystander)).then(() => acknowledged.push(bystander));
      if ((await killer.kill(box, args, inSession(victim))).acknowledged) acknowledged.push(victim);
      await beside;
      await expectSound(box);
      const kept = sessions();
      expect(kept).toEqual(expect.arrayContaining(acknowledged));
      expect((await box.ljos(args, inSession(victim))).code).toBe(kept.includes(victim) ? 3 : 0);
      if (!acknowledged.includes(victim)) acknowledged.push(victim);
    });
    expect(sessions().sort()).toEqual(acknowledged.sort());
    expect(new Set(ballotsIn(box).map(({ why }) => why))).toEqual(new Set([args[5]]));
  },
  TIMEOUT_MS,
);

test(
  "import: all or nothing, and what was there stays",
  async () => {
    // More than SQLite's cache holds, so that the store's own file is written long before the commit.
    const size = 5000;
    const box = new Sandbox();
    const path = box.write("record.jsonl", largeExport(size));
    await box.ok(["import", "-"], { stdin: largeExport(500, { prefix: "earlier" }) });
    const [earlier, start] = [ballotsIn(box), await Bun.file(box.path(STORE)).bytes()];
    const killer = new Killer("import");
    await killer.time(() => box.ok(["import", path]));
    await killer.rounds(async () => {
      rmSync(box.path(dirname(STORE)), { recursive: true });
      box.write(STORE, start);
      const { acknowledged } = await killer.kill(box, ["import", path]);
      await expectSound(box);
      const whole = acknowledged || countOf(box, "ballots") > earlier.length;
      const ballots = earlier.length + (whole ? size : 0);
      const counts = ["ballots", "seats", "decisions", "outcomes"].map((table) => countOf(box, table));
      expect(counts).toEqual([ballots, ballots, ballots / 5, ballots / 5]);
      if (!whole) expect(ballotsIn(box)).toEqual(earlier);
    });
    expect(killer.tally.inAWrite).toBeGreaterThan(0);
    await box.ok(["import", path]);
    expect(countOf(box, "ballots")).toBe(earlier.length + size);
  },
  TIMEOUT_MS,
);

test(
  "sync: both stores and the remote stay sound, and the next sync finishes the work",
  async () => {
    const team = await Team.create();
    const [box, other] = [await team.clone(), await team.clone()];
    const id = await box.ok(["file", "Ship?"]);
    const killer = new Killer("sync");
    for (const clone of [box, other]) await killer.time(() => clone.ok(["sync"]));
    let cast = 0;
    await killer.rounds(async (index) => {
      for (const [side, clone] of [box, other].entries()) {
        await clone.ok(["vote", id, "--for", "yes", "--why", "It holds."], inSession(`${side} ${index}`));
        await clone.ok(["import", "-"], {
          stdin: largeExport(10, { repo: `${clone.project}/.git`, prefix: `${side} ${index}` }),
        });
        cast += 11;
      }
      await other.ok(["sync"]);
      const [before, group] = [countOf(box, "ballots"), killer.random() < 0.5];
      const { acknowledged } = await killer.kill(box, ["sync"], {}, group);
      // This remote's git is in the group too. A real server's would have lived to release its lock.
      if (group) rmSync(`${team.remote}/${REF}.lock`, { force: true });
      await expectSound(box);
      expect(countOf(box, "ballots")).toBeGreaterThanOrEqual(before);
      for (const clone of acknowledged ? [other] : [box, other]) await clone.ok(["sync"]);
      expect([countOf(box, "ballots"), countOf(other, "ballots")]).toEqual([cast, cast]);
    });
    const fresh = await team.clone();
    await fresh.ok(["sync"]);
    for (const clone of [box, other]) expect(ballotsIn(clone)).toEqual(ballotsIn(fresh));
    await team.git("fsck", "--strict");
    await box.git(["fsck"]);
    expect(await box.git(["status", "--porcelain"])).toBe("");
  },
  TIMEOUT_MS,
);

test(
  "migration: the store ends with the whole schema, and can be used",
  async () => {
    const box = new Sandbox();
    const killer = new Killer("migration");
    await killer.time(() => box.ok(["decisions", "--all"]));
    const schema = () => [query(box, "SELECT sql FROM sqlite_schema ORDER BY name"), query(box, "PRAGMA user_version")];
    const whole = schema();
    await killer.rounds(async () => {
      rmSync(box.path(dirname(STORE)), { recursive: true });
      await killer.kill(box, ["decisions", "--all", "--json"]);
      const id = await box.ok(["file", "Ship?"]);
      await expectSound(box);
      expect(schema()).toEqual(whole);
      expect(query(box, "SELECT id FROM decisions")).toEqual([{ id }]);
      expect(readdirSync(box.path(dirname(STORE)))).toEqual(["ljos.db"]);
    });
  },
  TIMEOUT_MS,
);
