import { REF } from "../../exchange/remote.ts";
import { type Synced, sync } from "../../ops/sync.ts";
import { EXIT } from "../../system/errors.ts";
import { listed, oneLine, plural } from "../../system/text.ts";
import { defineCommand } from "../command.ts";
import { columns, indent } from "../layout.ts";
import { describeRecords } from "../record-text.ts";

const PROBLEMS_SHOWN = 10;

export const command = defineCommand({
  description: "Share this repository's decisions through its git remote",
  details: `The record is kept under ${REF}. Bodies, diffs and attachments go only if filed with --share.`,
  examples: ["ljos sync", "ljos sync upstream --dry-run"],
  args: {
    remote: { type: "positional", description: "A remote's name or URL; origin by default" },
    "dry-run": { type: "boolean", description: "List what would leave, and change nothing" },
    repair: { type: "boolean", description: "Replace the remote's malformed files with what this store has" },
  },
  async run({ remote, "dry-run": dryRun, repair }, { caller, note }) {
    const data = await sync(caller, { remote, dryRun, repair });
    if (data.unreadable.length > 0) note(describeUnreadable(data));
    return { data, text: describe(data), exit: data.unreadable.length > 0 ? EXIT.failed : EXIT.done };
  },
});

function describe({ remote, dryRun, received, sent, repaired }: Synced): string {
  const records = sent.reduce((sum, leaving) => sum + leaving.records, 0);
  const leaving = records > 0 ? `${plural(records, "record")} of ${plural(sent.length, "decision")}` : "nothing";
  const [receive, send, repair] = dryRun
    ? ["Would receive", "Would send", "Would repair"]
    : ["Received", "Sent", "Repaired"];
  const rows = (dryRun ? sent : []).map(({ id, title, records, material, new: isNew }) => [
    id,
    oneLine(title, 60),
    `${isNew ? "new, " : ""}${plural(records, "record")}`,
    material.length > 0 ? `with ${listed(material)}` : "no material",
  ]);
  return [
    `${receive} ${describeRecords(received)} from ${remote}.`,
    ...repaired.map((path) => `${repair} ${oneLine(path)}.`),
    `${send} ${leaving}${rows.length > 0 ? ":" : "."}`,
    indent(columns(rows), 2),
  ].join("\n");
}

function describeUnreadable({ remote, unreadable }: Synced): string {
  const more = unreadable.length - PROBLEMS_SHOWN;
  return [
    `ljos: ${plural(unreadable.length, "file")} under ${REF} on ${remote} cannot be read:`,
    ...unreadable.slice(0, PROBLEMS_SHOWN).map(({ path, problem }) => `  ${oneLine(path)}, ${problem}.`),
    ...(more > 0 ? [`  and ${more} more.`] : []),
    "Each stays as it is, and so does this store's copy of its decision. Other decisions sync as usual.",
    ...(unreadable.some(({ newer }) => !newer)
      ? [
          "`ljos sync --repair` replaces a malformed file with this store's copy. The old one stays in the ref's history.",
        ]
      : []),
  ].join("\n");
}
