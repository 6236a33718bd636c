// A team: one bare repository, and clones of it that each have a home of their own.

import { asPersona } from "../support/deciding.ts";
import { Sandbox } from "../support/sandbox.ts";
import { query } from "./records.ts";

export const REF = "refs/ljos/record";

export class Team {
  /** Its project is a clone with which the test itself changes the remote. */
  readonly host = new Sandbox();
  readonly remote = this.host.path("remote.git");

  static async create() {
    const team = new Team();
    await team.host.git(["init", "--bare", team.remote]);
    await team.host.git(["clone", team.remote, "."]);
    await team.commit("README.md", "A project.\n");
    return team;
  }

  /** Commits a file on the host's branch, and pushes it. */
  async commit(path: string, text: string) {
    this.host.write(`project/${path}`, text);
    await this.host.git(["add", "--all"]);
    await this.host.git(["commit", "-m", `Change ${path}`]);
    await this.host.git(["push", "origin", "HEAD"]);
  }

  async clone(...flags: string[]) {
    const box = new Sandbox();
    await box.git(["clone", ...flags, `file://${this.remote}`, "."]);
    return box;
  }

  git(...args: string[]) {
    return this.host.git(args, { cwd: this.remote });
  }

  /** Every byte that the record's history holds. */
  history() {
    return this.git("log", "--patch", "--text", REF);
  }

  /** Edits the record as a person with git would. */
  async plant(files: Record<string, string>) {
    await this.host.git(["fetch", "origin", REF]);
    await this.host.git(["checkout", "--detach", "FETCH_HEAD"]);
    for (const [path, text] of Object.entries(files)) this.host.write(`project/${path}`, text);
    await this.host.git(["add", "--all"]);
    await this.host.git(["commit", "-m", "Edit"]);
    await this.host.git(["push", "origin", `HEAD:${REF}`]);
  }
}

export const cast = (box: Sandbox, id: string, persona: string, choice = "yes", why = `${persona} thinks so`) =>
  box.ok(["vote", id, "--for", choice, "--why", why], asPersona(persona));

export const ballotsIn = (box: Sandbox) => query(box, "SELECT * FROM ballots ORDER BY decision, id");

export const pathOf = (id: string) => `${id.slice(2, 4)}/${id}.jsonl`;
