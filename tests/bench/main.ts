// `bun run bench [SUITE]...` prints a table, and exits 1 when a figure is over its limit.
import { cpus } from "node:os";
import { removeSandboxes } from "../support/sandbox.ts";
import type { Row } from "./frame.ts";

const SUITES: Record<string, () => Promise<{ bench(): Promise<Row[]> }>> = {
  hook: () => import("./hook.ts"),
  panel: () => import("./panel.ts"),
  panes: () => import("./panes.ts"),
  store: () => import("./store.ts"),
  growth: () => import("./growth.ts"),
  mcp: () => import("./mcp.ts"),
  exchange: () => import("./exchange.ts"),
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SUITES);
const unknown = names.find((name) => !(name in SUITES));
if (unknown) throw new Error(`No suite ${unknown}. The suites are: ${Object.keys(SUITES).join(", ")}.`);

console.log(`${cpus().length} × ${cpus()[0]?.model}, Bun ${Bun.version}\n`);
console.log("| Work | Measured | Limit | Medians |\n|---|---|---|---|");
for (const name of names) {
  try {
    for (const { work, value, unit = "×", limit, detail = "" } of await (await SUITES[name]()).bench()) {
      const over = limit !== undefined && !(value <= limit);
      if (over) process.exitCode = 1;
      const figure = `${value.toFixed(value < 100 ? 2 : 0)} ${unit}${over ? " OVER" : ""}`;
      console.log(`| ${work} | ${figure} | ${limit ?? ""} | ${detail} |`);
    }
  } finally {
    await removeSandboxes();
  }
}
