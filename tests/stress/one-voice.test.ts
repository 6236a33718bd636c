// Promises 1 and 2: no ballot is lost, doubled or cast under the wrong name.
import { expect, test } from "bun:test";
import { inSession, Sandbox } from "../support/sandbox.ts";
import { StandIn } from "../support/stand-in.ts";
import { randomFrom, SEED, sized } from "./size.ts";

const SUBAGENTS = 64;
const ROUNDS = sized(2, 200);

test(
  `${SUBAGENTS} subagents, with identical and with different lines, interleaved at random, ${ROUNDS} rounds`,
  async () => {
    const random = randomFrom(SEED);
    const box = new Sandbox();
    for (let round = 0; round < ROUNDS; round++) {
      const harness = new StandIn(box, `S${round}`);
      const id = await box.ok(["file", "Ship it?"]);
      const expected: string[] = [];
      const agents = Array.from({ length: SUBAGENTS }, (_, index) => {
        const agent = harness.persona(`p${index}`);
        const why = random(2) ? `shared-${random(2)}` : `own-${index}`;
        const vote = `ljos vote ${id} --for yes --why ${why}`;
        const line = [vote, `cd . && ${vote}`, `${vote} | cat`][random(3)];
        const call = agent.call(line, { shell: (["wrapped", "bash", "dash"] as const)[random(3)] });
        expected.push(`p${index} ${agent.session} ${why}`);
        return { steps: [() => agent.start(), call.before, call.run, call.after, () => agent.stop()], last: undefined };
      });
      // Each agent keeps its own order. Steps of different agents are started in a random one, and often overlap.
      const failures: string[] = [];
      for (let left = agents; left.length > 0; left = left.filter(({ steps }) => steps.length > 0)) {
        const agent = left[random(left.length)];
        const step = agent.steps.shift();
        agent.last = Promise.resolve(agent.last).then(async () => {
          const { code, stderr } = await step();
          if (code !== 0 || stderr) failures.push(stderr);
        });
        if (random(8) === 0) await agent.last;
      }
      await Promise.all(agents.map(({ last }) => last));
      expect(failures).toEqual([]);
      const { json } = await box.ljos(["consensus", id, "--json"]);
      expect(json.ballots.map(({ voter, session, why }) => `${voter} ${session} ${why}`).sort()).toEqual(
        expected.sort(),
      );
      await harness.end();
    }
  },
  ROUNDS * 120_000,
);

test("32 processes of one session at once cast exactly one ballot", async () => {
  for (let round = 0; round < sized(1, 20); round++) {
    const box = new Sandbox();
    const [plain, hooked] = [await box.ok(["file", "Ship it?"]), await box.ok(["file", "And this?"])];
    const votes = Array.from({ length: 32 }, () =>
      box.ljos(["vote", plain, "--for", "yes", "--why", "x"], inSession("s")),
    );
    expect((await Promise.all(votes)).map(({ code }) => code).sort()).toEqual([0, ...Array(31).fill(3)]);

    // All 32 come from one call, while a sibling's identical record waits.
    const harness = new StandIn(box);
    const line = `for i in {1..32}; do ljos vote ${hooked} --for yes --why x & done; wait`;
    const [sibling, own] = ["skeptic", "reviewer"].map((name) => harness.persona(name).call(line));
    await sibling.before();
    await own.before();
    expect((await own.run()).stderr.match(/already cast/g)).toHaveLength(31);
    for (const id of [plain, hooked])
      expect((await box.ljos(["consensus", id, "--json"])).json.ballots).toHaveLength(1);
  }
});

test("32 first commands at once make one store", async () => {
  const box = new Sandbox();
  const ids = await Promise.all(Array.from({ length: 32 }, () => box.ok(["file", "Ship it?"])));
  expect((await box.ljos(["decisions", "--json"])).json.map(({ id }) => id).sort()).toEqual(ids.sort());
});
