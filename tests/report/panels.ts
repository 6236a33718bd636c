// Decisions to report on, made through the binary. The reviewers are a script that gives the answers written here.
import { inSession, type Sandbox } from "../support/sandbox.ts";

type Answer = { choice: string | null; why: string; confidence?: number };

/** Gives a function that holds a panel. A persona whose answer is a string crashes with that message. */
export async function scriptedPanel(box: Sandbox, models: Record<string, string>) {
  box.program(
    "scripted",
    'cat > /dev/null; cat "$HOME/answers/$1" 2> /dev/null || { cat "$HOME/answers/$1.crash" >&2; exit 3; }',
  );
  box.write(
    ".config/ljos/harnesses.toml",
    '[[harness]]\nname = "scripted"\nheadless = ["scripted", "{persona}", "{model}"]\n',
  );
  for (const [name, model] of Object.entries(models)) {
    await box.ok(["persona", name, "--view", `You are the ${name}.`, "--runner", "scripted", `--model=${model}`]);
  }
  return async (filing: string[], answers: Record<string, Answer | string>, checks: string[] = []) => {
    await box.run(["rm", "-rf", box.path("answers")]);
    for (const [name, answer] of Object.entries(answers)) {
      box.write(`answers/${name}${typeof answer === "string" ? ".crash" : ""}`, answer);
    }
    const roster = [...Object.keys(answers), ...checks].join();
    return (await box.ljos(["panel", ...filing, "--with", roster, "--json"])).json.id as string;
  };
}

/** Commits some files to main, and leaves the others as a change on a branch. */
export async function change(box: Sandbox, branch: string, before: object, after: object) {
  await box.git(["init"]);
  for (const [path, text] of Object.entries(before)) box.write(`project/${path}`, text);
  await box.git(["add", "."]);
  await box.git(["commit", "-m", "Start"]);
  await box.git(["checkout", "-b", branch]);
  for (const [path, text] of Object.entries(after)) box.write(`project/${path}`, text);
}

const deliver = (body: string) => `import { sign } from "./sign.ts";

export async function deliver(hook: Webhook, event: Event): Promise<void> {
  const headers = { "x-signature": sign(hook.secret, event) };
${body}
}
`;

/** For each earlier decision, whether the persona was right. */
export const PAST = { reviewer: "yynyyynyyyny", security: "ynyyyyyynyyy", skeptic: "nyynynyyynyn" };

/** An ordinary review, by personas that have a record. */
export async function exampleReview(box: Sandbox) {
  const panel = await scriptedPanel(box, { reviewer: "model-a", security: "model-b", skeptic: "model-c" });
  for (let round = 0; round < PAST.reviewer.length; round++) {
    const [truth, other] = round % 2 ? ["ship", "hold"] : ["hold", "ship"];
    const answers = Object.entries(PAST).map(([name, past]) => [
      name,
      { choice: past[round] === "y" ? truth : other, why: "As it seemed." },
    ]);
    const id = await panel([`Ship change ${round}?`, "--options", "ship,hold"], Object.fromEntries(answers));
    await box.ok(["learn", id, "--outcome", truth]);
  }
  const before = deliver(`  const response = await post(hook.url, event, { headers, timeoutMs: 5000 });
  if (!response.ok) throw new DeliveryError(hook, response.status);`);
  const after = deliver(`  for (let attempt = 0; ; attempt++) {
    const response = await post(hook.url, event, { headers, timeoutMs: 5000 });
    if (response.ok) return;
    await sleep(100 * 2 ** attempt);
  }`);
  await change(
    box,
    "retry-webhooks",
    { "src/deliver.ts": before, "src/queue.ts": "export const WORKERS = 4;\n", "bun.lock": "1\n" },
    { "src/deliver.ts": after, "src/queue.ts": "export const WORKERS = 16;\n", "bun.lock": "2\n" },
  );
  const body = "Customers lose events while their endpoint restarts. This retries a failed delivery.";
  return panel(["Ship the webhook retries?", "--diff", "main", "--body", body], {
    reviewer: {
      choice: "hold",
      confidence: 0.9,
      why: "The loop in `deliver` **has no limit**. An endpoint that answers 410 keeps a worker for good.\n\n- Stop after five attempts, and throw `DeliveryError` as before.\n- Retry only on 429 and 5xx.",
    },
    security: {
      choice: "hold",
      confidence: 0.75,
      why: "One customer with a dead endpoint can tie up all 16 workers, and so stop everyone's deliveries.",
    },
    skeptic: {
      choice: "ship",
      confidence: 0.6,
      why: "Events are being lost today, and the backoff keeps the load low. A cap on attempts can follow.",
    },
  });
}

/** Markup, mentions and escapes. The addresses are on this machine's discard port. */
export const HOSTILE = [
  "</title></textarea></code></pre><script>document.body.dataset.ran=1</script>",
  "<img src=http://127.0.0.1:9/a onerror=alert(1)> ![b](http://127.0.0.1:9/b) [c](javascript:alert(1))",
  `"'><svg onload=alert(1)> @octocat &#64;octocat #12 | cell | \\| \x1b[31m\x1b]0;owned\x07\x9b\u202e\ufdd3`,
  "http://127.0.0.1:9/`<img src=x> d` <!--",
].join(" ");

/** A decision with hostile text in every place that takes any. */
export async function hostileReview(box: Sandbox) {
  const wide = "W".repeat(300);
  const panel = await scriptedPanel(box, { a: HOSTILE, b: wide, c: "m" });
  const scored = await panel(["Earlier"], { a: { choice: "yes", why: "." }, b: { choice: "no", why: "." } });
  await box.ok(["learn", scored, "--outcome", "yes"]);
  await box.ok(["persona", "tests", "--check", 'cat "$HOME/output"; exit 1']);
  box.write("output", `\`\`\`\n${HOSTILE}\n${wide}`);
  const name = "<img src=x onerror=alert(1)> @octocat | \x1b[31m";
  await change(
    box,
    "<b>@octocat|`x",
    { "old.txt": `same\n${HOSTILE} one\n` },
    { "old.txt": `same\n${HOSTILE} two\n`, [name]: `${HOSTILE}\n${wide}`, [`${name}.bin`]: "\0" },
  );
  const why = `# ${HOSTILE}\n\n| a | b |\n|---|---|\n| @octocat | c |\n\n- ${wide}\n\n[ref]: http://127.0.0.1:9/\n\`\`\`\nnever closed`;
  // A run's answer loses its escapes, so the option has none.
  const option = Bun.stripANSI(HOSTILE);
  const filing = [HOSTILE, "--options", `${option},${wide}`, "--diff", "main", "--body", why, "--attach", name];
  const answers = { a: { choice: option, why }, b: { choice: option, why: HOSTILE }, c: HOSTILE };
  const id = await panel(filing, answers, ["tests"]);
  await box.ok(["vote", id, "--abstain", "--why", HOSTILE], { env: { USER: HOSTILE } });
  await box.ljos(["consensus", id], inSession(HOSTILE));
  await box.ok(["vote", id, "--for", wide, "--why", why], inSession(HOSTILE));
  return id;
}
