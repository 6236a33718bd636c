// The process table: /proc on Linux, libproc and sysctl on macOS.
import { peekText } from "./peek.ts";

export interface ProcessInfo {
  /** `PID-START`. A pid alone can be reused; with the start time it names one process for ever. */
  id: string;
  pid: number;
  ppid: number;
  /** The program's name, cut to 15 characters by the kernel. */
  name: string;
}

export interface ProcessImage {
  argv: string[];
  /** The environment that the process started with, as `NAME=value`. */
  environ: string[];
}

const SHELLS = new Set(["sh", "bash", "dash", "zsh", "ksh", "mksh", "ash", "fish"]);
const MAX_DEPTH = 128;

export const isShell = (name: string): boolean => SHELLS.has(name);

/** A running process. One that has ended, a zombie included, gives nothing. */
export async function readProcess(pid: number): Promise<ProcessInfo | undefined> {
  if (process.platform === "darwin") return (await import("./processes-darwin.ts")).darwinProcess(pid);
  const stat = await readProc(pid, "stat");
  // The name may hold spaces and brackets, so the fields are counted from its last one.
  const close = stat.lastIndexOf(")");
  const fields = stat.slice(close + 2).split(" ");
  if (close < 0 || fields[0] === "Z" || fields[0] === "X") return undefined;
  return { id: `${pid}-${fields[19]}`, pid, ppid: Number(fields[1]), name: stat.slice(stat.indexOf("(") + 1, close) };
}

export async function isRunning(id: string): Promise<boolean> {
  return (await readProcess(Number.parseInt(id, 10)))?.id === id;
}

/** A process's `argv` or `environ`; empty when it cannot be read. */
export async function readImage(pid: number, part: keyof ProcessImage): Promise<string[]> {
  if (process.platform === "darwin") return (await import("./processes-darwin.ts")).darwinImage(pid)[part];
  return (await readProc(pid, part === "argv" ? "cmdline" : "environ")).split("\0").slice(0, -1);
}

/** This process's ancestors, nearest first, up to and including the first one that `isLast`. */
export async function ancestors(
  isLast: (ancestor: ProcessInfo) => boolean | Promise<boolean> = () => false,
): Promise<ProcessInfo[]> {
  const chain: ProcessInfo[] = [];
  for (let pid = process.ppid; pid > 0 && chain.length < MAX_DEPTH; ) {
    const ancestor = await readProcess(pid);
    if (!ancestor) break;
    chain.push(ancestor);
    if (await isLast(ancestor)) break;
    pid = ancestor.ppid;
  }
  return chain;
}

function readProc(pid: number, file: string): Promise<string> {
  return peekText(`/proc/${pid}/${file}`).catch(() => "");
}
