import { describe, expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import type { Page } from "playwright-core";
import { Sandbox } from "../support/sandbox.ts";
import { chromium, openReport } from "./browser.ts";
import { change, exampleReview, hostileReview, PAST } from "./panels.ts";

const pageOf = (box: Sandbox, id: string) => box.ok(["report", id, "--format", "html"]);

/** The elements that stick out of a phone's screen, and would scroll it or be cut off. */
async function tooWide(page: Page) {
  await page.setViewportSize({ width: 320, height: 640 });
  return page.evaluate(() =>
    [...document.querySelectorAll("html, body *:not(svg *, figcaption > small)")]
      .filter((one) => one.getBoundingClientRect().right > 320 || one.scrollWidth > one.clientWidth + 1)
      .map((one) => one.outerHTML.slice(0, 60)),
  );
}

/** How light the page and its text are, from 0 to 255. */
const lightness = (page: Page) =>
  page.evaluate(() => {
    const { backgroundColor, color } = getComputedStyle(document.body);
    return [backgroundColor, color].map((rgb) => Number(rgb.match(/\d+/g)[1]));
  });

describe.skipIf(!chromium)("in Chromium, the page", () => {
  test("shows the weights, the diff, the bindings and the record, in light, dark, print and on a phone", async () => {
    const box = new Sandbox();
    const id = await exampleReview(box);
    const { ballots } = (await box.ljos(["consensus", id, "--json"])).json;
    const { page, requests, complaints } = await openReport(box, await pageOf(box, id));
    expect(await page.locator(".result").innerText()).toBe("hold, 2 to 1");
    expect(await page.locator(".ballot h3").allInnerTexts()).toEqual(["skeptic", "reviewer", "security"]);

    const scales = [];
    for (const { voter, weight, session, record } of ballots) {
      scales.push((await page.locator(".voter", { hasText: voter }).locator("rect").boundingBox()).width / weight);
      expect(await page.locator(".binding tr", { hasText: voter }).innerText()).toContain(session);
      const chart = page.getByLabel(`${voter}: ${record.right} of ${record.ballots} right`);
      const marks = await chart.locator("rect").evaluateAll((all) => all.map((one) => one.classList[0]));
      expect(marks.map((mark) => (mark === "right" ? "y" : "n")).join("")).toBe(PAST[voter]);
    }
    expect(Math.min(...scales) / Math.max(...scales)).toBeGreaterThan(0.98);

    const added = page.locator(".added", { hasText: "await sleep" }).locator("td");
    expect(await added.allTextContents()).toEqual(["", "8", "    await sleep(100 * 2 ** attempt);"]);
    expect(await page.locator("mark").allInnerTexts()).toEqual(["4", "16"]);
    expect(await page.locator(".left-out").innerText()).toContain("bun.lock");

    for (const [media, colorScheme, dark] of [
      ["screen", "light", false],
      ["screen", "dark", true],
      ["print", "dark", false],
    ] as const) {
      await page.emulateMedia({ media, colorScheme });
      const [paper, ink] = await lightness(page);
      expect(dark ? ink - paper : paper - ink).toBeGreaterThan(180);
    }
    await page.emulateMedia({ media: "screen" });
    expect(await tooWide(page)).toEqual([]);
    expect([requests, complaints]).toEqual([[], []]);
  });

  test("runs and fetches nothing whatever any text says, even without its content policy", async () => {
    const box = new Sandbox();
    const html = await pageOf(box, await hostileReview(box));
    expect(html).not.toMatch(/[^\P{Cc}\t\n]|[\u202e\ufdd0-\ufdef]/u);
    const { page, requests, complaints } = await openReport(box, html, { bypassCSP: true });
    expect(await page.locator("script, img, a, iframe, textarea, b, [onload], [onerror], [src]").count()).toBe(0);
    expect(await page.evaluate(() => document.body.dataset.ran)).toBeUndefined();
    for (const place of ["h1", ".chip", "h3", ".prose", ".diff", "figcaption", ".session", ".absent"]) {
      expect((await page.locator(place).allTextContents()).join()).toContain("</pre><script>");
    }
    expect((await page.locator("summary").allInnerTexts()).join()).toContain("<img src=x onerror=alert(1)>");
    expect(await tooWide(page)).toEqual([]);
    expect([requests, complaints]).toEqual([[], []]);
  });

  test("has a content policy that would stop markup that got through", async () => {
    const box = new Sandbox();
    const html = await pageOf(box, await box.ok(["file", "Go?"]));
    const markup = "<script>document.body.dataset.ran = 1</script>";
    const { page, complaints } = await openReport(box, html.replace("<main>", `<main>${markup}`));
    expect(await page.evaluate(() => document.body.dataset.ran)).toBeUndefined();
    expect(complaints.join()).toContain("Content Security Policy");
  });

  test("names renamed, deleted and odd files, folds a long one, and prints it unfolded", async () => {
    const box = new Sandbox();
    const numbered = (count: number) => Array.from({ length: count }, (_, line) => `line ${line}\n`).join("");
    await change(
      box,
      "work",
      { "a b.txt": numbered(9), "gone.txt": "-- a/x\n", "run.sh": "ls\n" },
      { 'crlf "é".txt': "one\r\n++ b/y\r\n", empty: "", "long.txt": numbered(700), "vast.txt": numbered(20_000) },
    );
    await box.git(["mv", "a b.txt", "c d.txt"]);
    await box.git(["rm", "gone.txt"]);
    chmodSync(box.path("project/run.sh"), 0o755);
    const { page } = await openReport(box, await pageOf(box, await box.ok(["file", "Go?", "--diff", "main"])));
    const summaries = await page.locator("summary").allTextContents();
    expect(summaries.map((text) => text.replace(/\s+/g, " "))).toEqual([
      "a b.txt → c d.txt +0 −0",
      'crlf "é".txt new +2 −0',
      "empty new +0 −0",
      "gone.txt deleted +0 −1",
      "long.txt new +700 −0",
      "run.sh mode 100644 → 100755 +0 −0",
      "vast.txt new +20000 −0",
    ]);
    const file = (index: number) => page.locator("details").nth(index);
    expect(await file(1).locator("td:last-child").allTextContents()).toEqual(["one", "++ b/y"]);
    expect(await file(6).locator("> p").textContent()).toStartWith("703 more lines are left out");
    const height = () => file(4).evaluate((one) => one.getBoundingClientRect().height);
    expect(await height()).toBeLessThan(100);
    await page.emulateMedia({ media: "print" });
    expect(await height()).toBeGreaterThan(7000);
  });
});
