import { describe, expect, test } from "bun:test";
import { change, exampleReview, hostileReview, scriptedPanel } from "../report/panels.ts";
import { hazards, renderings } from "../report/rendered.ts";
import { inSession, Sandbox } from "../support/sandbox.ts";

const COMMENT_LIMIT = 65_536;

describe("the Markdown", () => {
  test("gives the verdict, the dissent first, and each reason", async () => {
    const box = new Sandbox();
    const id = await exampleReview(box);
    const markdown = await box.ok(["report", id]);
    expect(markdown).toStartWith("## Ship the webhook retries?\n\n**hold, 2 to 1.** ");
    expect(markdown).toMatch(
      /\| skeptic \| \*\*ship\*\* \(dissent\) \| 60% \| \d\.\d\d \| 7 of 12 right \| model-c in/,
    );
    expect(markdown).toMatch(/### Dissent\n\n\*\*skeptic\*\* says ship:\n\n> Events are being lost.*### For hold/s);
    expect(markdown).toContain("> The loop in `deliver` **has no limit**.");
    expect(markdown).toContain("> One customer with a dead endpoint");
    expect(markdown).toMatch(new RegExp(`${id} · .* · retry-webhooks at \\w{7} · against main · 3 files changed`));
    expect(markdown).not.toContain("To fit a comment");
    expect((await box.ljos(["report", id, "--json"])).json).toEqual({ id, format: "markdown", text: markdown });
  });

  test("says who is missing, which check failed and how it closed, and exits 0 without a verdict", async () => {
    const box = new Sandbox();
    const panel = await scriptedPanel(box, { a: "m", b: "m" });
    await box.ok(["persona", "tests", "--check", "echo '2 of *9* failed'; exit 1"]);
    const id = await panel(["Go?"], { a: { choice: "yes", why: "Fine." }, b: "out of credit" }, ["tests"]);
    await box.ok(["learn", id, "--outcome", "no"]);
    const markdown = await box.ok(["report", id]);
    expect(markdown).toContain("**A tie: yes 1, no 1.**");
    expect(markdown).toContain("- The check tests failed.\n- No ballot from b.\n- Closed: the right answer was no.");
    expect(markdown).toContain("> ```\n> 2 of *9* failed\n> ```");
    expect(markdown).toMatch(/### Missing\n\n\*\*b\*\*:\n\n> .*out of credit/);
  });

  test("holds no hazard, whatever any text says", async () => {
    const box = new Sandbox();
    const markdown = await box.ok(["report", await hostileReview(box)]);
    expect(hazards(markdown)).toEqual([]);
    for (const html of renderings(markdown)) {
      expect(html).toContain("&lt;script&gt;");
      expect(html.match(/<table/g)).toHaveLength(1);
      const rows = html.match(/<tr>.*?<\/tr>/gs);
      expect(rows).toHaveLength(7);
      expect(rows.filter((row) => /<td>[\d.]+ s<\/td>\s*<\/tr>/.test(row))).toHaveLength(3);
      expect(html.match(/<h3>/g)).toHaveLength(5);
    }
  });

  test.each([
    ["prose", "A long reason. "],
    ["text that grows when it is escaped", "<\x01@"],
    ["characters of four bytes", "😀"],
    ["short lines, deep in a list", `${"- ".repeat(6)}a\n${"b\n".repeat(500)}`],
  ])("fits a comment when the reasons are %s, and says what it cut", async (_, piece) => {
    const box = new Sandbox();
    const id = await box.ok(["file", "Go?"]);
    const long = piece.repeat(Math.floor(60_000 / Buffer.byteLength(piece)));
    for (const [index, why] of [`START ${long}`, long, long, "Short and whole."].entries()) {
      await box.ok(["vote", id, "--for", "yes", "--why", "-"], { ...inSession(`s${index}`), stdin: why });
    }
    const { stdout } = await box.ljos(["report", id]);
    expect(Buffer.byteLength(stdout)).toBeLessThanOrEqual(COMMENT_LIMIT);
    expect(Buffer.byteLength(stdout)).toBeGreaterThan(0.9 * COMMENT_LIMIT);
    expect(stdout.match(/^\*Cut here: [\d,]+ more characters\.\*$/gm)).toHaveLength(3);
    expect(stdout).toContain(`this report cuts 3 reasons. \`ljos report ${id} --format html\` has them whole.`);
    expect(stdout).toContain("> START ");
    expect(stdout).toContain("> Short and whole.");
    expect(hazards(stdout)).toEqual([]);
  });

  test("leaves voters out before it breaks the limit, and keeps the dissent", async () => {
    const box = new Sandbox();
    const [yes, no] = ["<".repeat(20_000), ">".repeat(20_000)];
    const id = await box.ok(["file", "<".repeat(60_000), "--options", `${yes},${no}`]);
    for (let index = 0; index < 60; index++) {
      const [choice, why] = index < 59 ? [yes, "\x01".repeat(5000)] : [no, "The one objection."];
      await box.ok(["vote", id, "--for", choice, "--why", why], inSession(`s${index}`));
    }
    const { stdout } = await box.ljos(["report", id]);
    expect(Buffer.byteLength(stdout)).toBeLessThanOrEqual(COMMENT_LIMIT);
    expect(stdout).toContain("> The one objection.");
    expect(stdout).toContain(`leaves out ${60 - stdout.match(/^\*\*dev\*\* says/gm).length} voters`);
  });
});

describe.each(["markdown", "html"])("a report as %s", (format) => {
  test("is sealed from a persona that has not cast, and is a look for anyone else", async () => {
    const box = new Sandbox();
    const id = await box.ok(["file", "Go?"]);
    await box.ok(["vote", id, "--for", "yes", "--why", "MARKER"], inSession("first"));
    const sealed = await box.ljos(["report", id, "--format", format], { env: { LJOS_SEAT: "skeptic" } });
    expect(sealed).toMatchObject({ code: 3, stdout: "", stderr: expect.stringContaining("sealed") });

    expect(await box.ok(["report", id, "--format", format], inSession("reader"))).toContain("MARKER");
    await box.ok(["vote", id, "--for", "no", "--why", "Late."], inSession("reader"));
    expect(await box.ok(["report", id, "--format", format])).toContain("Not counted");
  });

  test("works before anyone has cast", async () => {
    const box = new Sandbox();
    const id = await box.ok(["file", "Go?", "--with", "reviewer"]);
    const text = await box.ok(["report", id, "--format", format]);
    expect(text).toContain("No quorum: 0 ballots of the 1 needed");
    expect(text).toContain("has not cast");
  });
});

test("the page's record gives nothing away of a decision that is still open", async () => {
  const box = new Sandbox();
  const panel = await scriptedPanel(box, { a: "m" });
  const closed = await panel(["First?"], { a: { choice: "yes", why: "." } });
  await box.ok(["learn", closed, "--outcome", "yes"]);
  const page = () => box.ok(["report", closed, "--format", "html"], { env: { LJOS_SEAT: "skeptic" } });
  const before = await page();
  expect(before).toContain("a: 1 of 1 right");
  await panel(["Second?"], { a: { choice: "no", why: "MARKER" } });
  expect(await page()).toBe(before);
});

test("a report says when a later decision has replaced its own", async () => {
  const box = new Sandbox();
  const panel = await scriptedPanel(box, { a: "m" });
  await change(box, "work", { file: "1\n" }, { file: "2\n" });
  const first = await panel(["Ship it?", "--diff", "main"], { a: { choice: "hold", why: "Not yet." } });
  box.write("project/file", "3\n");
  expect((await box.ljos(["report", first])).stderr).toContain("no longer matches the diff");
  const second = (await box.ljos(["panel", "--again", first, "--json"])).json.id;
  expect(await box.ok(["report", first])).toContain(`Superseded by ${second}.`);
});

test("an unknown format is refused before it counts as a look", async () => {
  const box = new Sandbox();
  const id = await box.ok(["file", "Go?"]);
  await box.ok(["vote", id, "--for", "yes", "--why", "."], inSession("first"));
  const { code, stderr } = await box.ljos(["report", id, "--format", "pdf"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("--format markdown or --format html")]);
  await box.ok(["vote", id, "--for", "yes", "--why", "."]);
  expect(await box.ok(["report", id, "--format", " HTML"])).toContain("yes, 2 to 0");
});
