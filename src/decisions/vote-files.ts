// Past questions from a VOTES and a TRUTH file, for a backtest.
import { badInput } from "../system/errors.ts";
import { LIMITS } from "../system/limits.ts";
import { type Cells, readTable, rowError } from "../system/table.ts";
import { fold, oneLine, plural } from "../system/text.ts";
import { type NamedCase, type Vote, voterKey } from "../verdict/types.ts";

interface Item {
  item: string;
  row: number;
  truth: string;
  votes: Vote[];
  /** The row of each voter's ballot, abstentions included. */
  rows: Map<string, number>;
}

/** Stands for the options that no ballot has named yet. A cell that is empty abstains, so none can clash with it. */
const UNNAMED = "";

/** The cases in TRUTH's order, and a note on whatever was left out. */
export function readVoteFiles(
  votesPath: string,
  truthPath: string,
  onVoteRow?: (row: number) => void,
): { cases: NamedCase[]; notes: string[] } {
  const [option, voter, model] = [spelling(), spelling(), spelling()];
  const items = new Map<string, Item>();
  const truths: Item[] = [];
  readTable(truthPath, ["item", "truth"], (cells, row) => {
    const [item, truth] = [filled(cells, "item", truthPath, row), filled(cells, "truth", truthPath, row)];
    const earlier = items.get(item);
    if (earlier) throw rowError(truthPath, row, `item ${quoted(item)} is also on row ${earlier.row}. Keep one.`);
    const entry: Item = { item, row, truth, votes: [], rows: new Map() };
    items.set(item, entry);
    truths.push(entry);
  });
  if (truths.length === 0) throw badInput(`${truthPath} has no rows below its header. Add one for each item.`);

  const unjudged = new Set<string>();
  readTable(votesPath, ["item", "voter", "choice"], (cells, row) => {
    onVoteRow?.(row);
    const name = filled(cells, "item", votesPath, row);
    const vote = {
      voter: voter(filled(cells, "voter", votesPath, row)),
      model: model(cells("model")) || null,
      choice: option(cells("choice")),
    };
    const item = items.get(name);
    if (!item) return void unjudged.add(name);
    const earlier = item.rows.get(voterKey(vote));
    if (earlier) {
      const twice = `${quoted(vote.voter)} votes twice on item ${quoted(name)}, here and on row ${earlier}`;
      throw rowError(votesPath, row, `${twice}. Keep one.`);
    }
    item.rows.set(voterKey(vote), row);
    if (vote.choice) item.votes.push(vote);
  });

  for (const item of truths) {
    item.truth = option(item.truth);
    if (item.rows.size > 0) continue;
    const problem = `item ${quoted(item.item)} has no ballots in ${votesPath}. Add its ballots, or remove this row.`;
    throw rowError(truthPath, item.row, problem);
  }
  const voted = truths.filter((item) => item.votes.length > 0);
  if (voted.length === 0)
    throw badInput(`Every choice in ${votesPath} is empty. Fill in the options that were chosen.`);
  return { cases: withOptions(voted), notes: notes(voted, truths.length - voted.length, unjudged.size, truthPath) };
}

function notes(voted: readonly Item[], abstained: number, unjudged: number, truthPath: string): string[] {
  const chosen = new Set(voted.flatMap((item) => item.votes.map((vote) => vote.choice)));
  const unchosen = voted.filter((item) => !chosen.has(item.truth));
  const [first] = unchosen;
  const right = new Set(voted.map((item) => item.truth));
  // Among free answers, most are never right.
  const strays = chosen.size > LIMITS.options ? [] : [...chosen].filter((choice) => !right.has(choice));
  return [
    unjudged > 0 && `Left out ${plural(unjudged, "item")} with ballots and no row in ${truthPath}.`,
    abstained > 0 && `Left out ${plural(abstained, "item")} on which every voter abstained.`,
    first &&
      `${truthPath}, row ${first.row}: no ballot on any item chose ${quoted(first.truth)}. Check that both files ` +
        `spell the options alike. Items with such a truth: ${unchosen.length}.`,
    strays.length > 0 &&
      `Chosen, but the truth of no item: ${strays.slice(0, 10).map(quoted).join(", ")}. Such a choice counts as ` +
        "wrong; an empty cell abstains.",
  ].filter((note) => typeof note === "string");
}

/**
 * The files do not list an item's options. They are taken to be its ballots' choices, and whatever came up together
 * with those on earlier items. Its own truth has no say, or the prediction would depend on the answer.
 */
function withOptions(items: readonly Item[]): NamedCase[] {
  const companions = new Map<string, readonly string[]>();
  const gather = (labels: readonly string[]): string[] => {
    const named = new Set(labels);
    const all = new Set([...named].flatMap((label) => companions.get(label) ?? [label]));
    // Past the limit these are free answers that happen to recur, and no menu.
    return [...(all.size > LIMITS.options ? named : all)].sort();
  };
  return items.map(({ item, votes, truth }) => {
    const choices = votes.map((vote) => vote.choice);
    const options = gather(choices);
    const known = gather([...choices, truth]);
    for (const label of known) companions.set(label, known);
    return { item, votes, truth, options: options.length > 1 ? options : [...options, UNNAMED] };
  });
}

/** Maps every way of writing a name to the first that was seen. A spreadsheet's `1.0` and `1E+00` are `1`. */
function spelling(): (text: string) => string {
  const first = new Map<string, string>();
  return (text) => {
    const plain = fold(text.normalize("NFKC"));
    const isWhole = /^-?\d+(\.\d+(e\+\d+)?|e\+\d+)$/.test(plain) && Number.isSafeInteger(Number(plain));
    const key = isWhole ? String(Number(plain)) : plain;
    if (!first.has(key)) first.set(key, text);
    return first.get(key) ?? text;
  };
}

function filled(cells: Cells, column: string, path: string, row: number): string {
  const cell = cells(column);
  if (!cell) throw rowError(path, row, `the ${column} is empty. Fill it in, or remove the row.`);
  return cell;
}

const quoted = (text: string): string => `"${oneLine(text, 80)}"`;
