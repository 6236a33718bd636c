// The health of what is ljos's own: its store, its config and its runtime folder.
import { rmSync, writeFileSync } from "node:fs";
import { listPersonas } from "../../decisions/personas.ts";
import { allHarnesses } from "../../harnesses/catalog.ts";
import { store, storePath, writing } from "../../store/database.ts";
import { explain } from "../../store/faults.ts";
import { MIGRATIONS } from "../../store/migrations.ts";
import { codeOf, failed, messageOf } from "../../system/errors.ts";
import { configDir, shortPath } from "../../system/paths.ts";
import { openRuntimeDir, runtimeDir } from "../../system/runtime.ts";
import type { StatusRow } from "../../system/status.ts";
import { plural } from "../../system/text.ts";

export function storeRows(): StatusRow[] {
  try {
    const [found] = store().query("PRAGMA quick_check(1)").values().flat();
    if (found !== "ok") throw Object.assign(new Error(String(found)), { code: "SQLITE_CORRUPT" });
    // Only a real write shows a sandbox or a full disk. This one changes nothing.
    writing(() => store().run(`PRAGMA user_version = ${MIGRATIONS.length}`));
  } catch (error) {
    throw explain(error);
  }
  return [{ status: "ok", name: "store", detail: `${shortPath(storePath())} is sound and writable` }];
}

export async function configRows(): Promise<StatusRow[]> {
  const [personas, harnesses] = await Promise.all([listPersonas(), allHarnesses()]);
  const strays = personas.filter(({ runner }) => runner && !harnesses.some(({ name }) => name === runner));
  return [
    { status: "ok", name: "config", detail: `${plural(personas.length, "persona")}, from ${shortPath(configDir())}` },
    ...strays.map(({ name, runner }): StatusRow => {
      const detail = `${name}'s runner "${runner}" is no harness. Run \`ljos persona ${name} --runner HARNESS\`.`;
      return { status: "no", name: "config", detail };
    }),
  ];
}

export async function runtimeRows(): Promise<StatusRow[]> {
  try {
    const probe = `${await openRuntimeDir(true)}/doctor-${process.pid}`;
    writeFileSync(probe, "probe");
    rmSync(probe);
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw failed(`Cannot write in ${runtimeDir()} (${messageOf(error)}). Set XDG_RUNTIME_DIR to a folder of your own.`);
  }
  return [{ status: "ok", name: "runtime", detail: `${runtimeDir()} is private and writable` }];
}
