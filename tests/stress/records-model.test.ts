// Hook events, claims, expiry and harnesses that die, in generated orders, against a model of what may be taken.
import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { Sandbox } from "../support/sandbox.ts";
import { age, StandIn } from "../support/stand-in.ts";
import { SEED, sized } from "./size.ts";

const AGENTS = ["", "reviewer", "skeptic"];
/** Two argvs that do the same. */
const LINES = ["ljos seat --json", "ljos seat --json --json"];

interface Call {
  harness: number;
  session: string;
  line: string;
  real: ReturnType<StandIn["main"]["call"]>;
  ran: boolean;
  ended: boolean;
  /** Its record is there to be taken. */
  waiting: boolean;
  taken: boolean;
}

interface Model {
  calls: Call[];
}

interface Real {
  box: Sandbox;
  harnesses: StandIn[];
}

type Step = fc.AsyncCommand<Model, Real>;

const step = (label: string, run: Step["run"], check: Step["check"] = () => true): Step => ({
  check,
  run,
  toString: () => label,
});
const twinsOf = ({ calls }: Model, { harness, line }: Pick<Call, "harness" | "line">) =>
  calls.filter((call) => call.harness === harness && call.line === line);
const someTwinIsOwed = (twins: Call[]) => twins.some(({ taken, ended }) => taken && !ended);

/** What a process takes: the newest record of a call under way, else one that was kept for a crossed sibling. */
async function expectClaim(model: Model, of: Pick<Call, "harness" | "line">, result: Promise<{ json }>) {
  const twins = twinsOf(model, of);
  const waiting = twins.filter((call) => call.waiting);
  const due = waiting.findLast(({ ended }) => !ended) ?? (someTwinIsOwed(twins) ? waiting.at(-1) : undefined);
  const { session, evidence } = (await result).json;
  expect({ session, evidence }).toEqual(
    due ? { session: due.session, evidence: "call" } : { session: `S${of.harness}`, evidence: "env" },
  );
  if (due) Object.assign(due, { waiting: false, taken: true });
}

const onCall = (label: string, isReady: (call: Call) => boolean, act: (model: Model, call: Call) => Promise<unknown>) =>
  fc.nat(7).map((pick) =>
    step(
      `${label} ${pick}`,
      async (model) => {
        const ready = model.calls.filter(isReady);
        await act(model, ready[pick % ready.length]);
      },
      ({ calls }) => calls.some(isReady),
    ),
  );

const where = fc.record({ harness: fc.constantFrom(0, 0, 0, 1), line: fc.constantFrom(LINES[0], ...LINES) });

const before = fc.tuple(where, fc.constantFrom(...AGENTS)).map(([of, name]) =>
  step(`before ${JSON.stringify(of)} ${name}`, async ({ calls }, { harnesses }) => {
    const agent = name ? harnesses[of.harness].persona(name) : harnesses[of.harness].main;
    const real = agent.call(of.line);
    await real.before();
    calls.push({ ...of, session: agent.session, real, ran: false, ended: false, waiting: true, taken: false });
  }),
);

const run = onCall(
  "run",
  ({ ran, ended }) => !ran && !ended,
  (model, call) => {
    call.ran = true;
    return expectClaim(model, call, call.real.run());
  },
);

const after = onCall(
  "after",
  ({ ended }) => !ended,
  (model, call) => {
    call.ended = true;
    call.waiting &&= someTwinIsOwed(twinsOf(model, call));
    return call.real.after();
  },
);

const hookless = where.map((of) =>
  step(`hookless ${JSON.stringify(of)}`, (model, { harnesses }) =>
    expectClaim(model, of, harnesses[of.harness].run(of.line)),
  ),
);

const upset = fc.oneof(
  fc.constant(
    step("expire", async ({ calls }, { box }) => {
      age(box, 601);
      for (const call of calls) Object.assign(call, { waiting: false, taken: false });
    }),
  ),
  fc.nat(1).map((index) =>
    step(`resume ${index}`, async (model, { box, harnesses }) => {
      await harnesses[index].end();
      harnesses[index] = new StandIn(box, `S${index}`);
      model.calls = model.calls.filter(({ harness }) => harness !== index);
    }),
  ),
);

test(
  "every claim is the one that the rules name",
  async () => {
    const steps = fc.commands([before, before, before, run, run, run, after, after, hookless, upset], {
      maxCommands: 50,
      size: "max",
    });
    const property = fc.asyncProperty(steps, async (commands) => {
      const box = new Sandbox();
      const real = { box, harnesses: [0, 1].map((index) => new StandIn(box, `S${index}`)) };
      await fc.asyncModelRun(() => ({ model: { calls: [] }, real }), commands).finally(() => box.remove());
    });
    await fc.assert(property, { seed: SEED, numRuns: sized(15, 400) });
  },
  sized(180_000, 3_600_000),
);
