import { expect, test } from "bun:test";
import { copyFileSync } from "node:fs";
import { isRunning, readImage, readProcess } from "../../src/system/processes.ts";
import { decodeBsdInfo, decodeProcArgs } from "../../src/system/processes-darwin.ts";
import { Sandbox } from "../support/sandbox.ts";

test("a process is read whatever its name, and is gone once it has ended", async () => {
  const box = new Sandbox();
  const program = box.path("a) R 1 (b");
  copyFileSync(`${box.bin}/sleep`, program);
  const { child } = box.start([program, "60"]);
  const info = await readProcess(child.pid);
  expect(info).toMatchObject({ pid: child.pid, ppid: process.pid, name: "a) R 1 (b" });
  expect(await readImage(child.pid, "argv")).toEqual([program, "60"]);
  expect(await isRunning(`${child.pid}-1`)).toBe(false);
  expect(await isRunning(info.id)).toBe(true);
  child.kill();
  await child.exited;
  expect(await isRunning(info.id)).toBe(false);
});

test("macOS: a proc_bsdinfo, laid out field by field as <sys/proc_info.h> declares it", () => {
  const words = (...values: number[]) => Buffer.from(new Uint32Array(values).buffer);
  const struct = (status: number) =>
    Buffer.concat([
      // flags, status, xstatus, pid, ppid, uid, gid, ruid, rgid, svuid, svgid, rfu_1
      words(0, status, 0, 501, 77, 20, 20, 20, 20, 20, 20, 0),
      Buffer.from("zsh".padEnd(16, "\0") + "a longer name".padEnd(32, "\0")),
      // nfiles, pgid, pjobc, e_tdev, e_tpgid, nice
      words(9, 501, 0, 0, 0, 0),
      Buffer.from(new BigUint64Array([1_700_000_000n, 42n]).buffer),
    ]);
  expect(struct(2)).toHaveLength(136);
  expect(decodeBsdInfo(struct(2))).toEqual({ id: "501-1700000000000042", pid: 501, ppid: 77, name: "zsh" });
  expect(decodeBsdInfo(struct(5))).toBeUndefined();
});

test("macOS: a KERN_PROCARGS2 reply", () => {
  const reply = Buffer.from("\x04\0\0\0/bin/zsh\0\0\0\0zsh\0-c\0\0ljos é\0A=1\0B=\0\0\0ptr_munge=\0");
  expect(decodeProcArgs(reply)).toEqual({ argv: ["zsh", "-c", "", "ljos é"], environ: ["A=1", "B="] });
  expect(decodeProcArgs(Buffer.alloc(0))).toEqual({ argv: [], environ: [] });
});
