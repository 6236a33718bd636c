// Takes records into the store, for `import` and `sync` alike. The caller's transaction makes it all or nothing.
import { type Decision, decisionsByPrefix } from "../store/decisions.ts";
import { addRecord, hasBallot } from "../store/records.ts";
import { BadLine, parseRecords } from "./format.ts";
import { type CheckedRecord, checkRecord } from "./schemas.ts";

/** How many records were new, and how many of those are decisions and ballots. */
export interface Added {
  records: number;
  decisions: number;
  ballots: number;
}

type Known = Pick<Decision, "id" | "options" | "parts">;

/** How many decisions are kept at hand, to spare a query for each of their records. */
const MOST_KNOWN = 100_000;

/** Throws `BadLine`. `objection` sees each sound record, and gives the reason to refuse one. */
export function mergeRecords(
  chunks: Iterable<Uint8Array>,
  objection: (record: CheckedRecord) => string | undefined = () => undefined,
): Added {
  const added: Added = { records: 0, decisions: 0, ballots: 0 };
  const known = new Map<string, Known>();
  const remember = ({ id, options, parts }: Known): void => {
    if (known.size === MOST_KNOWN) known.clear();
    known.set(id, { id, options, parts });
  };
  const find = (id: string): Known | undefined => {
    if (!known.has(id)) decisionsByPrefix(id, 1).forEach(remember);
    return known.get(id);
  };
  for (const [value, line] of parseRecords(chunks)) {
    const record = checkRecord(value);
    if (typeof record === "string") throw new BadLine(line, record);
    const problem = objection(record) ?? misfit(record, find);
    if (problem) throw new BadLine(line, problem);
    const result = addRecord(record);
    if (typeof result === "object") {
      throw new BadLine(line, `there is already a ${record.type} with this id, and its \`${result.differs}\` differs`);
    }
    if (record.type === "decision") remember(record);
    if (result === "known") continue;
    added.records++;
    if (record.type === "decision") added.decisions++;
    if (record.type === "ballot") added.ballots++;
  }
  return added;
}

/** How a record contradicts what it refers to. */
function misfit(record: CheckedRecord, find: (id: string) => Known | undefined): string | undefined {
  if (record.type === "decision") return record.supersedes === record.id ? "the decision supersedes itself" : undefined;
  if (!("decision" in record)) return undefined;
  const decision = find(record.decision);
  if (!decision) return `the ${record.type} is of ${record.decision}, which is neither above it nor in the store`;
  const isOption = (choice: string | null): boolean => choice === null || decision.options.includes(choice);
  if (record.type === "ballot" && !isOption(record.choice)) {
    return `the ballot's \`choice\` is not an option of ${record.decision}`;
  }
  if (record.type === "outcome" && !isOption(record.outcome)) {
    return `the outcome is not an option of ${record.decision}`;
  }
  if (record.type === "part" && record.position >= decision.parts) {
    return `the part's \`position\` is past the last of ${record.decision}`;
  }
  if (record.type === "withdrawal" && !hasBallot(record.decision, record.ballot)) {
    return "the withdrawal is of a ballot that is neither above it nor in the store";
  }
  return undefined;
}
