// Commands on a store of 10,000 decided questions and 100,000 ballots.
import { addPersonas, decide } from "../support/deciding.ts";
import { addHistory, pastId } from "../support/history.ts";
import { BINARY, inSession, Sandbox } from "../support/sandbox.ts";
import { history, rightWith } from "../verdict/cases.ts";
import { baseline, interleave, ROUNDS, type Row, timed, timeRow } from "./frame.ts";

const QUESTIONS = 10_000;
const PERSONAS = Array.from({ length: 10 }, (_, index) => `p${index}@m${index % 3}`);

export async function bench(): Promise<Row[]> {
  const box = new Sandbox();
  const voters = Object.fromEntries(PERSONAS.map((name, index) => [name, rightWith(0.6 + 0.03 * index, index)]));
  await addPersonas(box, ...PERSONAS);
  await addHistory(box, history(QUESTIONS, voters));
  const program = await baseline("empty");
  const ljos = (args: string[], options?) => timed(box, [BINARY, ...args], options);
  const split = { p0: "yes", p1: "no", p2: "yes" };

  const open = await decide(box, split);
  const first = await ljos(["consensus", open]);
  let closing = await decide(box, split);
  const { empty, again, afterLearn, old, vote } = await interleave(
    {
      empty: () => timed(box, [program]),
      again: () => ljos(["consensus", open]),
      async afterLearn() {
        await box.ok(["learn", closing, "--outcome", "yes"]);
        closing = await decide(box, split);
        return ljos(["consensus", closing]);
      },
      old: () => ljos(["consensus", pastId(Math.floor(Math.random() * QUESTIONS))]),
      async vote() {
        const id = await decide(box, {});
        return ljos(["vote", id, "--as", "p0", "--for", "yes", "--why", "It holds."], inSession("p0"));
      },
    },
    Math.ceil(ROUNDS / 4),
  );
  return [
    timeRow("`vote` on 100,000 ballots, against an empty program", vote, empty, 3.5),
    timeRow("`consensus` on 100,000 ballots, asked again", again, empty, 8),
    timeRow("`consensus`, first asked just after a `learn`", afterLearn, empty, 8),
    timeRow("`consensus` on a past decision, picked at random", old, empty, 8),
    timeRow("`consensus`, the one run that replays a newly merged history", first, empty),
  ];
}
