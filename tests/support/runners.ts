import type { Sandbox } from "./sandbox.ts";

/** The shell command that answers a headless brief. */
export const answer = (choice: string | null, why = "Because.") => `echo '${JSON.stringify({ choice, why })}'`;

/** Adds personas that run headless on shell scripts: `{ name: script }`. Each brief is kept in `~/NAME.brief`. */
export async function scriptedPersonas(box: Sandbox, scripts: Record<string, string>) {
  box.write(".config/ljos/harnesses.toml", '[[harness]]\nname = "script"\nheadless = ["run-{persona}"]\n');
  for (const [name, script] of Object.entries(scripts)) {
    box.program(`run-${name}`, `cat >"$HOME/${name}.brief"; echo run >>"$HOME/${name}.runs"\n${script}`);
    await box.ok(["persona", name, "--view", `The view of ${name}.`, "--runner", "script"]);
  }
}

/** Makes the project a repository with these files on `main`, and moves to the branch `work`. */
export async function repository(box: Sandbox, files: Record<string, string> = { "app.txt": "one\ntwo\n" }) {
  await box.git(["init"]);
  await commit(box, files);
  await box.git(["checkout", "-b", "work"]);
}

export async function commit(box: Sandbox, files: Record<string, string | Uint8Array>) {
  for (const [path, content] of Object.entries(files)) box.write(`project/${path}`, content);
  await box.git(["add", "--all"]);
  await box.git(["commit", "-m", "Change"]);
}
