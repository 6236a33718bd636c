// The process table on macOS. Layouts and constants are those of <sys/proc_info.h>, <sys/proc.h> and <sys/sysctl.h>.
import { dlopen } from "bun:ffi";
import type { ProcessImage, ProcessInfo } from "./processes.ts";

const PROC_PIDTBSDINFO = 3;
/** Offsets in `struct proc_bsdinfo`. */
const BSD_INFO = { status: 4, pid: 12, ppid: 16, comm: 48, startSeconds: 120, startMicroseconds: 128, size: 136 };
const SZOMB = 5;
const CTL_KERN = 1;
const KERN_PROCARGS2 = 49;
const ARG_MAX = 1024 * 1024;

interface LibSystem {
  proc_pidinfo(pid: number, flavor: number, arg: number, buffer: Buffer, size: number): number;
  sysctl(name: Int32Array, length: number, out: Buffer, size: BigUint64Array, value: null, valueSize: number): number;
}

let loaded: LibSystem | undefined;

function libSystem(): LibSystem {
  loaded ??= dlopen("/usr/lib/libSystem.B.dylib", {
    proc_pidinfo: { args: ["i32", "i32", "u64", "ptr", "i32"], returns: "i32" },
    sysctl: { args: ["ptr", "u32", "ptr", "ptr", "ptr", "u64"], returns: "i32" },
  }).symbols;
  return loaded;
}

export function darwinProcess(pid: number): ProcessInfo | undefined {
  const info = Buffer.alloc(BSD_INFO.size);
  const filled = libSystem().proc_pidinfo(pid, PROC_PIDTBSDINFO, 0, info, info.length);
  return filled === info.length ? decodeBsdInfo(info) : undefined;
}

export function darwinImage(pid: number): ProcessImage {
  const out = Buffer.allocUnsafe(ARG_MAX);
  const size = new BigUint64Array([BigInt(out.length)]);
  const status = libSystem().sysctl(new Int32Array([CTL_KERN, KERN_PROCARGS2, pid]), 3, out, size, null, 0);
  return decodeProcArgs(out.subarray(0, status === 0 ? Number(size[0]) : 0));
}

export function decodeBsdInfo(info: Buffer): ProcessInfo | undefined {
  if (info.readUInt32LE(BSD_INFO.status) === SZOMB) return undefined;
  const pid = info.readUInt32LE(BSD_INFO.pid);
  const start = info.readBigUInt64LE(BSD_INFO.startSeconds) * 1_000_000n;
  return {
    id: `${pid}-${start + info.readBigUInt64LE(BSD_INFO.startMicroseconds)}`,
    pid,
    ppid: info.readUInt32LE(BSD_INFO.ppid),
    name: info.toString("utf8", BSD_INFO.comm, BSD_INFO.comm + 15).replace(/\0.*/s, ""),
  };
}

/** The reply is argc, the executable's path, padding, and then the arguments and the environment, each NUL-ended. */
export function decodeProcArgs(reply: Buffer): ProcessImage {
  if (reply.length < 4) return { argv: [], environ: [] };
  const count = reply.readInt32LE(0);
  const strings = reply
    .toString("utf8", 4)
    .replace(/^[^\0]*\0+/, "")
    .split("\0");
  const end = strings.indexOf("", count);
  return { argv: strings.slice(0, count), environ: strings.slice(count, end < 0 ? undefined : end) };
}
