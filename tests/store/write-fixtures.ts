// `bun run fixtures` writes tests/fixtures/VERSION with the built binary. Those of a released version are never rewritten.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { version } from "../../package.json";
import { STORE } from "../exchange/records.ts";
import { cast, REF, Team } from "../exchange/team.ts";
import { asPersona } from "../support/deciding.ts";
import { ROOT, removeSandboxes, Sandbox } from "../support/sandbox.ts";

const folder = `${ROOT}/tests/fixtures/${version}`;
mkdirSync(folder, { recursive: true });

const team = await Team.create();
const box = await team.clone();
const view = "You look for ways in which input from outside can do harm.";
await box.ok(["persona", "security", "--view", view, "--about", "auth", "--runner", "claude", "--model", "opus"]);
copyFileSync(box.path(".config/ljos/personas/security.md"), `${folder}/security.md`);

box.write("project/login.js", "export const login = (name) => name.trim();\n");
const flags = ["--diff", "main", "--body", "Trims the name.", "--share", "--with", "reviewer,skeptic,security"];
const closed = await box.ok(["file", "Ship the login fix?", ...flags]);
await cast(box, closed, "reviewer", "hold", "Too hasty.");
await box.ok(["vote", closed, "--withdraw"], asPersona("reviewer"));
await cast(box, closed, "reviewer", "ship", "It does what it says.");
await cast(box, closed, "security", "ship", "The name reaches no shell.");
await box.ok(
  ["vote", closed, "--for", "hold", "--why", "A null name throws.", "--confidence", "0.6"],
  asPersona("skeptic"),
);
await box.ok(["consensus", closed]);
await box.ok(["learn", closed, "--outcome", "ship"]);

const open = await box.ok(["file", "Drop the old endpoint?", "--with", "reviewer,skeptic"]);
await cast(box, open, "reviewer", "yes", "Nothing calls it.");
await box.ljos(["panel", open]);
for (const lesson of ["Distrust every null.", "Check who calls it."])
  await box.ok(["remember", lesson, "--as", "skeptic"]);
await box.ok(["remember", "--drop", "1", "--as", "skeptic"]);

// The record moves to a home whose paths are made up, and the store's fixture is written there.
const exported = `${await box.ok(["export"])}\n`.replaceAll(box.home, "/home/dev");
writeFileSync(`${folder}/export.jsonl`, exported);
const elsewhere = new Sandbox();
await elsewhere.ok(["import", "-"], { stdin: exported });
copyFileSync(elsewhere.path(STORE), `${folder}/ljos.db`);

await box.ok(["sync"]);
await team.git("bundle", "create", `${folder}/record.bundle`, REF);
await removeSandboxes();
