import { type BrowserContextOptions, chromium as driver } from "playwright-core";
import type { Sandbox } from "../support/sandbox.ts";
import { tool } from "../support/tools.ts";

export const chromium = tool("chromium");

/** Opens a report from a file, as its reader would. Every request is noted, and none but the file's goes out. */
export async function openReport(box: Sandbox, html: string, options: BrowserContextOptions = {}) {
  const url = Bun.pathToFileURL(box.write(`report-${crypto.randomUUID()}.html`, html)).href;
  const browser = await driver.launch({
    executablePath: chromium,
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--disable-gpu", "--disable-quic"],
    env: { ...box.env, PATH: "/usr/bin:/bin" },
  });
  box.onRemove(() => browser.close());
  const page = await (await browser.newContext(options)).newPage();
  const [requests, complaints]: string[][] = [[], []];
  await page.route("**/*", (route) => {
    if (route.request().url() === url) return route.continue();
    requests.push(route.request().url());
    return route.abort();
  });
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.goto(url);
  return { page, requests, complaints };
}
