// Writes docs/report.png: the top of a page that the binary made, for a panel of scripted reviewers.
import { ROOT, removeSandboxes, Sandbox } from "../support/sandbox.ts";
import { openReport } from "./browser.ts";
import { exampleReview } from "./panels.ts";

const box = new Sandbox();
try {
  const html = await box.ok(["report", await exampleReview(box), "--format", "html"]);
  const { page } = await openReport(box, html, { viewport: { width: 940, height: 900 } });
  const last = await page.locator(".ballot").last().boundingBox();
  await page.screenshot({
    path: `${ROOT}/docs/report.png`,
    clip: { x: 0, y: 0, width: 940, height: last.y + last.height + 24 },
  });
} finally {
  await removeSandboxes();
}
