// `kill -9` at seeded moments while `onboard` writes.
import { expect, test } from "bun:test";
import { watch } from "node:fs";
import { homeWith, PROGRAMS, snapshot, USER_FILES } from "../setup/homes.ts";
import { randomFrom, SEED, sized } from "./size.ts";

const KILLS = sized(12, 100);

/** Runs `onboard`, and kills it a while after its first write. Gives how long it lived after that. */
async function onboard(box, killAfterMs?: number) {
  const { promise: writing, resolve } = Promise.withResolvers();
  const watcher = watch(box.home, resolve);
  const { child, result } = box.start([`${box.bin}/ljos`, "onboard"]);
  await Promise.race([writing, result]);
  watcher.close();
  const start = performance.now();
  if (killAfterMs !== undefined) {
    await Bun.sleep(killAfterMs);
    child.kill("SIGKILL");
  }
  await result;
  return performance.now() - start;
}

/** A kill between the two steps of a write leaves its temporary file, which no harness reads. */
const withoutLitter = (files) =>
  Object.fromEntries(Object.entries(files).filter(([path, text]) => text !== null && !path.endsWith(".tmp")));

test(
  `after ${KILLS} kills each file is wholly old or wholly new, and either command finishes the job`,
  async () => {
    const reference = homeWith(PROGRAMS, USER_FILES);
    const before = withoutLitter(snapshot(reference));
    const writingMs = await onboard(reference);
    const after = withoutLitter(snapshot(reference));
    const random = randomFrom(SEED);
    let cutShort = 0;

    for (let round = 0; round < KILLS; round++) {
      const moment = random(1000) / 1000;
      const box = homeWith(PROGRAMS, USER_FILES);
      // Squared, so that many kills still land if the reference run was a slow one.
      await onboard(box, writingMs * moment ** 2);

      const found = withoutLitter(snapshot(box));
      for (const path of Object.keys({ ...before, ...found }))
        expect([before[path], after[path]], path).toContain(found[path]);
      if (!Bun.deepEquals(found, after)) cutShort++;
      if (round % 2) {
        await box.ok(["onboard"]);
        expect(withoutLitter(snapshot(box))).toEqual(after);
      }
      await box.ok(["offboard"]);
      expect(withoutLitter(snapshot(box))).toEqual(before);
      await box.remove();
    }

    console.log(`${cutShort} of ${KILLS} kills cut onboard short`);
    expect(cutShort).toBePositive();
  },
  KILLS * 15_000,
);
