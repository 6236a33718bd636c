// What every benchmark shares: contenders take turns in one run, and each figure is a ratio of medians.
import { join } from "node:path";
import { compile } from "../../build.ts";
import { ROOT, type Sandbox } from "../support/sandbox.ts";
import { tool } from "../support/tools.ts";

export interface Sample {
  ms: number;
  /** Peak resident memory, where it was weighed. */
  bytes: number;
}

export interface Row {
  work: string;
  /** A ratio, unless there is a `unit`. */
  value: number;
  unit?: string;
  /** The most that it may be. A row without one is for comparison. */
  limit?: number;
  /** The medians behind the ratio, or the baseline's name. */
  detail?: string;
}

export const ROUNDS = Number(process.env.LJOS_BENCH_ROUNDS ?? 200);

const built = new Map<string, Promise<string>>();

/** Compiles `baselines/NAME.ts` as ljos is compiled, and beside it: the folder alone can change the time by a tenth. */
export function baseline(name: string) {
  const outfile = join(ROOT, "dist", `baseline-${name}`);
  const entry = join(import.meta.dir, "baselines", `${name}.ts`);
  if (!built.has(name))
    built.set(
      name,
      compile(entry, outfile).then(() => outfile),
    );
  return built.get(name) as Promise<string>;
}

/** Times one whole process, which must succeed, with its input in a pipe. */
export async function timed(box: Sandbox, argv: string[], { stdin = "", env = {}, cwd = box.project } = {}) {
  const started = performance.now();
  const child = Bun.spawn(argv, { cwd, env: { ...box.env, ...env }, stdin: "pipe", stdout: "pipe", stderr: "pipe" });
  // The empty program may be gone before its input is written.
  Promise.try(() => Promise.all([child.stdin.write(stdin), child.stdin.end()])).catch(() => {});
  const [code, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  const ms = performance.now() - started;
  if (code !== 0) throw new Error(`${argv.join(" ")} exited ${code}: ${stderr}`);
  return { ms, bytes: Number.NaN, stdout };
}

/** The same with peak memory. GNU time starts the program, since a child inherits the peak of the process that does. */
export async function weighed(box: Sandbox, argv: string[], options?: Parameters<typeof timed>[2]) {
  const sample = await timed(box, [tool("time"), "-f", "%M", "-o", box.path("peak"), ...argv], options);
  return { ...sample, bytes: Number(box.read("peak")) * 1024 };
}

/** Runs each contender once a round, in a shuffled order, and gives each one's medians. */
export async function interleave<Name extends string>(
  contenders: Record<Name, () => Promise<Sample>>,
  rounds = ROUNDS,
) {
  const names = Object.keys(contenders) as Name[];
  const samples = new Map(names.map((name) => [name, [] as Sample[]]));
  for (let round = -1; round < rounds; round++) {
    const order = names.map((name) => [Math.random(), name] as const).sort(([a], [b]) => a - b);
    for (const [, name] of order) {
      const sample = await contenders[name]();
      // The first round warms the caches.
      if (round >= 0) samples.get(name)?.push(sample);
    }
  }
  const medians = [...samples].map(([name, all]) => [
    name,
    { ms: median(all.map(({ ms }) => ms)), bytes: median(all.map(({ bytes }) => bytes)) },
  ]);
  return Object.fromEntries(medians) as Record<Name, Sample>;
}

export function timeRow(work: string, sample: Sample, base: Sample, limit?: number): Row {
  return {
    work,
    value: sample.ms / base.ms,
    limit,
    detail: `${sample.ms.toFixed(1)} ms against ${base.ms.toFixed(1)}`,
  };
}

export function memoryRow(work: string, sample: Sample, base: Sample, limit?: number): Row {
  const mb = ({ bytes }: Sample) => (bytes / 1e6).toFixed(1);
  return { work, value: sample.bytes / base.bytes, limit, detail: `${mb(sample)} MB against ${mb(base)}` };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
