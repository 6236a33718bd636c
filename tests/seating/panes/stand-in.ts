// A terminal agent in miniature. It logs its starts, keys and submissions in its folder, and answers through ljos.
//
//   --silent  never answers     --deaf  ignores all input     --trust  opens with a dialog, which Enter approves
//   --permission  opens such a dialog for each task           --odd    words its dialogs in a way that ljos cannot know
import { appendFileSync, readFileSync } from "node:fs";

const args = process.argv.slice(2);
const has = (flag: string) => args.includes(flag);
const log = (name: string, entry: unknown) => appendFileSync(`${name}.jsonl`, `${JSON.stringify(entry)}\n`);
const show = (text: string) => process.stdout.write(text);
const CLEAR = "\x1b[2J\x1b[H";
const ENTER_IGNORED_MS = 200;

let draft = "";
let typedAt = 0;
let approve: (() => void) | undefined;

function dialog(question: string, then: () => void) {
  show(`${CLEAR}${has("--odd") ? "Ja oder nein" : `${question}\r\n❯ 1. Yes\r\n  2. No`}\r\n`);
  approve = () => {
    approve = undefined;
    log("approved", question);
    show(`${CLEAR}> `);
    then();
  };
}

function submit(line: string) {
  log("lines", line);
  show("\r\n> ");
  if (has("--permission")) dialog("Do you want to proceed?", () => work(line));
  else if (!has("--silent")) work(line);
}

function work(line: string) {
  const path = /\/.*\.md/.exec(line)?.[0];
  if (!path) return;
  const task = readFileSync(path, "utf8");
  const [, verb, id] = /^ljos (reply|vote) (\S+)/m.exec(task) ?? [];
  const answer = `${process.env.LJOS_SEAT} read ${task.trimEnd().split("\n").at(-1)?.slice(-200)}`;
  const choice = /^Options: .*"ship"/m.test(task) ? "ship" : "yes";
  const rest = verb === "vote" ? ["--for", choice, "--why", `${process.env.LJOS_SEAT} sees no harm`] : [answer];
  work(Bun.spawnSync(["ljos", verb, id, ...rest]).stdout.toString());
}

log("starts", { args, pid: process.pid, env: process.env });
process.stdin.setRawMode(true);
process.stdin.on("data", (data) => {
  log("keys", data.toString());
  if (has("--deaf")) return;
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the brackets of a paste
  for (const key of data.toString().replace(/\x1b\[20[01]~/g, "")) {
    if (approve) {
      if (key === "\r") approve();
    } else if (key !== "\r") {
      [draft, typedAt] = [draft + key, Date.now()];
      show(key);
    } else if (!has("--slow-enter") || Date.now() - typedAt > ENTER_IGNORED_MS) {
      submit(draft);
      draft = "";
    }
  }
});

const begin = () => args.at(-1)?.endsWith(".md") && submit(args.at(-1));
show("\x1b[?2004h> ");
if (has("--trust")) dialog("Do you trust the files in this folder?", begin);
else begin();
