import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { ROOT } from "./support/sandbox.ts";

const SRC = join(ROOT, "src");

/** A file may import its own folder and those of later lines. */
const LAYERS = [
  ["main.ts"],
  ["cli", "mcp", "hook"],
  ["ops"],
  ["setup", "seating", "exchange", "report"],
  ["decisions"],
  ["identity"],
  ["harnesses"],
  ["verdict"],
  ["store"],
  ["system"],
];

const files = [...new Bun.Glob("**/*.ts").scanSync(SRC)].filter((file) => !file.endsWith(".d.ts"));
const folderOf = (file: string) => file.split("/")[0];
const layerOf = (file: string) => LAYERS.findIndex((folders) => folders.includes(folderOf(file)));
const source = (file: string) => readFileSync(join(SRC, file), "utf8");
const target = (file: string, path: string) =>
  path.startsWith(".") ? relative(SRC, join(SRC, dirname(file), path)) : path;

/** What a file loads when it runs. Imports of types load nothing. */
function loads(file: string, lazily: boolean) {
  return new Bun.Transpiler({ loader: "ts" })
    .scanImports(source(file))
    .filter(({ kind }) => lazily || kind !== "dynamic-import")
    .map(({ path }) => target(file, path));
}

function reachable(entry: string, lazily: boolean) {
  const seen = new Set([entry]);
  for (const file of seen) if (files.includes(file)) for (const next of loads(file, lazily)) seen.add(next);
  return [...seen];
}

test("every source file is in a layer, and is used", () => {
  expect(files.filter((file) => layerOf(file) < 0)).toEqual([]);
  const imported = new Set(files.flatMap(named));
  expect(files.filter((file) => file !== "main.ts" && !imported.has(file))).toEqual([]);
});

/** Every project file that a file names, types included. */
function named(file: string) {
  return [...source(file).matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)].map(([, path]) => target(file, path));
}

test("imports point down, and no front imports another", () => {
  const isFront = (file: string) => layerOf(file) === 1;
  const wrong = files.flatMap((file) =>
    named(file)
      .filter((to) => layerOf(to) < layerOf(file) || (isFront(file) && isFront(to) && folderOf(to) !== folderOf(file)))
      .map((to) => `${file} -> ${to}`),
  );
  expect(wrong).toEqual([]);
});

test("the verdict's maths does no I/O", () => {
  const maths = files.filter((file) => folderOf(file) === "verdict");
  expect(maths.length).toBeGreaterThan(0);
  expect(maths.flatMap((file) => loads(file, true)).filter((to) => folderOf(to) !== "verdict")).toEqual([]);
  expect(maths.filter((file) => /\b(Bun|process|Date)\./.test(source(file)))).toEqual([]);
});

test("before it has read a payload, the executable has loaded no library and no built-in module", () => {
  const loaded = reachable("main.ts", false);
  expect(loaded).toContain("hook/main.ts");
  expect(loaded.filter((file) => !/^(main\.ts$|(hook|identity|harnesses|system)\/)/.test(file))).toEqual([]);
});

test("the hook never loads the store, a harness's set-up or the command line", () => {
  const allowed = [
    /^(hook|identity|system)\//,
    /^harnesses\/(\w+\/dialect|dialects|idle-payload|claude-format|servers)\.ts$/,
    /^(unbash|confbox\/(toml|jsonc)|node:(fs|path)|bun:ffi)$/,
  ];
  expect(reachable("hook/main.ts", true).filter((file) => !allowed.some((rule) => rule.test(file)))).toEqual([]);
});

test("only the harnesses' own folders ask which harness they have", () => {
  const naming = /["'`](claude|grok|cursor|codex|gemini|opencode)["'`]/;
  expect(files.filter((file) => folderOf(file) !== "harnesses" && naming.test(source(file)))).toEqual([]);
});
