// A report for a pull-request comment or a job summary.
import type { Missing } from "../decisions/roster.ts";
import { dissentFirst, runFacts, stanceOf } from "../decisions/stance.ts";
import type { ShownBallot, Verdict } from "../decisions/verdict.ts";
import { percent, plural } from "../system/text.ts";
import { plain, quoted } from "./markdown-text.ts";
import { groupsOf, NAME_LENGTH, noticesOf, originOf, ranOn, resultOf, type Subject } from "./subject.ts";

/** GitHub takes 65,536 characters in a comment. Bytes are never fewer, and the rest is for a line of the poster's. */
export const COMMENT_BYTES = 65_000;
/** Rather than cut every reason below this, whole voters are left out. */
const SHORTEST_REASON = 200;

/** How much is shown: the number of voters, and the characters of each one's reason. */
interface Room {
  voters: number;
  reason: number;
}

export function markdownReport(subject: Subject): string {
  const { ballots, missing } = subject.verdict;
  const lengths = [...dissentFirst(subject.verdict).map(({ why }) => why), ...missing.map(({ reason }) => reason)].map(
    (text) => text.length,
  );
  // The sum comes first, to spare parsing megabytes that cannot fit.
  const fits = (room: Room): boolean =>
    lengths.slice(0, room.voters).reduce((sum, length) => sum + Math.min(length, room.reason), 0) <= COMMENT_BYTES &&
    Buffer.byteLength(write(subject, room)) <= COMMENT_BYTES;
  const voters = largest(0, ballots.length + missing.length, (n) => fits({ voters: n, reason: SHORTEST_REASON }));
  const reason = largest(SHORTEST_REASON, COMMENT_BYTES, (n) => fits({ voters, reason: n }));
  return write(subject, { voters, reason });
}

/** The largest number found to pass, where `least` is known to. */
function largest(least: number, most: number, passes: (n: number) => boolean): number {
  if (passes(most)) return most;
  let [good, bad] = [least, most];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

function write(subject: Subject, room: Room): string {
  const { verdict } = subject;
  const ballots = dissentFirst(verdict).slice(0, room.voters);
  const missing = verdict.missing.slice(0, room.voters - ballots.length);
  const { result, rest } = resultOf(verdict);
  const reason = (opening: string, text: string, verbatim: boolean): string[] => [
    opening,
    quoted(text.slice(0, room.reason), verbatim),
    text.length > room.reason ? `*Cut here: ${(text.length - room.reason).toLocaleString("en")} more characters.*` : "",
  ];
  return [
    `## ${plain(verdict.title, 200)}`,
    `**${plain(result, 500)}** ${plain(rest, 1000)}`.trimEnd(),
    noticesOf(subject)
      .map((notice) => `- ${plain(notice, 400)}`)
      .join("\n"),
    table(verdict, ballots, missing),
    ...groupsOf(verdict, ballots).flatMap((group) => [
      `### ${plain(group.heading, 100)}`,
      ...group.ballots.flatMap((ballot) => reason(`${bold(ballot.voter)} ${says(ballot)}:`, ballot.why, ballot.check)),
    ]),
    missing.length > 0 ? "### Missing" : "",
    ...missing.flatMap((one) => reason(`${bold(one.voter)}:`, one.reason, one.reason.includes("\n"))),
    "---",
    whatWasCut(verdict, [...ballots.map(({ why }) => why), ...missing.map((one) => one.reason)], room),
    ["ljos", verdict.id, ...originOf(subject)].map((fact) => plain(fact, 120)).join(" · "),
  ]
    .filter(Boolean)
    .join("\n\n");
}

const bold = (text: string): string => `**${plain(text, NAME_LENGTH)}**`;

const says = ({ choice }: ShownBallot): string => (choice === null ? "abstains" : `says ${plain(choice, NAME_LENGTH)}`);

function table(verdict: Verdict, ballots: readonly ShownBallot[], missing: readonly Missing[]): string {
  const weighed = ballots.some(({ record }) => record.ballots > 0);
  const stance = (ballot: ShownBallot): string => {
    const choice = plain(ballot.choice ?? "abstains", NAME_LENGTH);
    return {
      dissent: `**${choice}** (dissent)`,
      vote: choice,
      abstention: choice,
      uncounted: `${choice} (not counted)`,
    }[stanceOf(ballot, verdict)];
  };
  const columns: [heading: string, cell: (ballot: ShownBallot) => string][] = [
    ["Confidence", ({ confidence }) => (confidence === null ? "" : percent(confidence))],
    ["Weight", ({ weight }) => (weighed ? weight.toFixed(2) : "")],
    ["Record", ({ record }) => (record.ballots > 0 ? `${record.right} of ${record.ballots} right` : "")],
    ["Ran on", (ballot) => plain(ranOn(ballot), NAME_LENGTH)],
    ["Took", (ballot) => plain(runFacts(ballot).join(", "), NAME_LENGTH)],
  ];
  const used = columns.filter(([, cell]) => ballots.some(cell));
  const rows = [
    ...ballots.map((one) => [plain(one.voter, NAME_LENGTH), stance(one), ...used.map(([, cell]) => cell(one))]),
    ...missing.map(({ voter }) => [plain(voter, NAME_LENGTH), "*missing*", ...used.map(() => "")]),
  ];
  if (rows.length === 0) return "";
  const headings = ["Voter", "Ballot", ...used.map(([heading]) => heading)];
  return [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function whatWasCut({ id, ballots, missing }: Verdict, reasons: readonly string[], room: Room): string {
  const cut = reasons.filter(({ length }) => length > room.reason).length;
  const leftOut = ballots.length + missing.length - reasons.length;
  const losses = [cut > 0 && `cuts ${plural(cut, "reason")}`, leftOut > 0 && `leaves out ${plural(leftOut, "voter")}`];
  if (!losses.some(Boolean)) return "";
  const command = `ljos report ${id.replace(/[^\w-]/g, "")} --format html`;
  return `To fit a comment, this report ${losses.filter(Boolean).join(" and ")}. \`${command}\` has them whole.`;
}
