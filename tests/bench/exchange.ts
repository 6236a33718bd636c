// `import` of 100,000 ballots, and `sync` with nothing new.
import { rmSync } from "node:fs";
import { largeExport, STORE } from "../exchange/records.ts";
import { cast, REF, Team } from "../exchange/team.ts";
import { BINARY, type Sandbox } from "../support/sandbox.ts";
import { interleave, ROUNDS, type Row, timed, timeRow, weighed } from "./frame.ts";

export async function bench(): Promise<Row[]> {
  const team = await Team.create();
  const [box, fresh] = [await team.clone(), await team.clone()];
  const ljos = (clone: Sandbox, ...args: string[]) => timed(clone, [BINARY, ...args]);
  const path = box.write("record.jsonl", largeExport(100_000, { repo: `${box.project}/.git` }));
  const { imported } = await interleave(
    {
      imported() {
        rmSync(box.path(STORE), { force: true });
        return weighed(box, [BINARY, "import", path]);
      },
    },
    3,
  );

  const git = (...args: string[]) => timed(box, [`${box.bin}/git`, ...args]);
  const bare = async () => {
    const [fetch, push] = [await git("fetch", "origin", `${REF}:${REF}`), await git("push", "origin", REF)];
    return { ms: fetch.ms + push.ms, bytes: 0 };
  };
  const idle = async (work: string, clone: Sandbox) => {
    const { sync, base } = await interleave({ sync: () => ljos(clone, "sync"), base: bare }, Math.ceil(ROUNDS / 4));
    return timeRow(work, sync, base, 3);
  };
  await cast(fresh, await fresh.ok(["file", "Ship it?"]), "reviewer");
  await fresh.ok(["sync"]);
  await git("fetch", "origin", `${REF}:${REF}`);
  const small = await idle("`sync` with nothing new, against `git fetch` and `git push`", fresh);

  const [sent, received] = [await weighed(box, [BINARY, "sync"]), await weighed(fresh, [BINARY, "sync"])];
  const large = await idle("the same on 100,000 ballots", box);
  const { one } = await interleave(
    {
      async one() {
        await cast(box, await box.ok(["file", "Ship it?"]), "reviewer");
        return ljos(box, "sync");
      },
    },
    5,
  );
  const seconds = (work: string, { ms }: { ms: number }, limit?: number) => ({
    work,
    value: ms / 1000,
    unit: "s",
    limit,
  });
  return [
    seconds("`import` of 100,000 ballots on 20,000 decisions", imported, 5),
    { work: "its peak memory", value: imported.bytes / 1e6, unit: "MB", limit: 300 },
    small,
    large,
    seconds("`sync` of one new decision on that record", one),
    { ...seconds("the first `sync` that sends all of it", sent), detail: `${(sent.bytes / 1e6).toFixed(0)} MB` },
    {
      ...seconds("the first `sync` that receives all of it", received),
      detail: `${(received.bytes / 1e6).toFixed(0)} MB`,
    },
  ];
}
