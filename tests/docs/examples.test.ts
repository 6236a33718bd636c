// Every `ljos` line in the manual's shell blocks runs, in its page's order, in a repository with a change to review.
import { expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { noTmux, PaneBox } from "../seating/panes/pane-box.ts";
import { commit, repository } from "../support/runners.ts";
import { ROOT } from "../support/sandbox.ts";

const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((file) => (file.endsWith(".md") ? `docs/${file}` : [])),
];
const read = (page: string) => readFileSync(join(ROOT, page), "utf8");
const blocks = (page: string, language: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"))].map(([, block]) => block);
const linesOf = (page: string) => blocks(page, "sh").flatMap((block) => block.match(/^ljos .*/gm) ?? []);

const SAMPLE_ID = "d-4k7m2p9x";
const SAMPLE_TASK = "t-8c2mq4xa";
/** It takes over the terminal. The panes' own tests attach. */
const INTERACTIVE = /^ljos panes attach/;

/** A user with a scripted Claude Code, and a branch that has been put to a panel once. */
async function user() {
  const box = new PaneBox();
  box.standIn("tui");
  const reply = `printf '{"type":"result","result":"{\\\\"choice\\\\":\\\\"%s\\\\",\\\\"why\\\\":\\\\"Fine.\\\\"}"}\\n' "$option"`;
  const headless = `option=$(sed -n 's/^Options: //p' | tr -d '" ' | tr , '\\n' | sort | tail -n 1); ${reply}`;
  box.program("claude", `case $1 in --version) echo 2.1.358 ;; --print) ${headless} ;; *) exec tui "$@" ;; esac`);
  box.program("gh", "cat");
  await repository(box, { "design.md": "A design.\n" });
  await commit(box, { "app.txt": "A change.\n" });
  await box.git(["init", "--bare", box.path("origin")]);
  await box.git(["remote", "add", "origin", box.path("origin")]);
  await box.ok(["onboard"]);
  await box.ok(["remember", "An earlier lesson.", "--as", "skeptic"]);
  return box;
}

// The reference's examples stand alone, and another test parses each.
const runnable = PAGES.filter((page) => page !== "docs/reference.md" && linesOf(page).length > 0);

test.skipIf(noTmux).each(runnable)("the examples in %s run", async (page) => {
  const box = await user();
  let id = (await box.ljos(["panel", "Ship it?", "--diff", "main", "--json"])).json.id;
  for (const line of linesOf(page).filter((line) => !INTERACTIVE.test(line))) {
    const env = { GITHUB_STEP_SUMMARY: box.path("summary") };
    const task = line.includes(SAMPLE_TASK) ? (await box.pane("reviewer")).tasks[0].id : "";
    const filled = line.replaceAll(SAMPLE_ID, id).replace(SAMPLE_TASK, task);
    const { code, stdout, stderr } = await box.sh(`set -o pipefail; ${filled}`, { env });
    expect([line, code, code === 0 ? "" : stdout + stderr]).toEqual([line, 0, ""]);
    if (line.startsWith("ljos file")) id = stdout.trim();
  }
});

test("the manual's persona file and harness table are read as written", async () => {
  const box = new PaneBox();
  box.write(".config/ljos/personas/dba.md", blocks("docs/personas.md", "markdown")[0]);
  expect((await box.ljos(["persona", "dba", "--json"])).json).toMatchObject({
    about: ["sql", "migrations"],
    runner: "codex",
  });
  box.tables(blocks("docs/extending.md", "toml")[0]);
  box.program(
    "myagent",
    `grep -q 'Ship it' "$2" && echo '${/`(\{"choice".*?\})`/.exec(read("docs/extending.md"))[1]}'`,
  );
  const panel = ["panel", "Ship it?", "--options", "ship,hold", "--with", "reviewer", "--runner", "myagent", "--json"];
  expect((await box.ljos(panel)).json.choice).toBe("ship");
});

test("every link between pages leads somewhere, and the README leads to every page", () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      const headings = () =>
        read(target)
          .match(/^#+ .*/gm)
          .map((line) =>
            line
              .toLowerCase()
              .replace(/^#+ |[^\w -]/g, "")
              .replaceAll(" ", "-"),
          );
      return existsSync(join(ROOT, target)) && (!anchor || headings().includes(anchor)) ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
});
