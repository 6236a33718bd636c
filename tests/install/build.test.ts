import { expect, test } from "bun:test";
import { join } from "node:path";
import { compileAll, PLATFORMS } from "../../build.ts";
import { version } from "../../package.json";
import { Sandbox } from "../support/sandbox.ts";

/** Where a binary's header names its format and processor, and the loader that it asks for. */
const HEADERS = {
  "linux-x64": { magic: "7f454c46", cpu: [18, 0x3e], loader: "/ld-linux-x86-64" },
  "linux-arm64": { magic: "7f454c46", cpu: [18, 0xb7], loader: "/ld-linux-aarch64" },
  "linux-x64-musl": { magic: "7f454c46", cpu: [18, 0x3e], loader: "/ld-musl-x86_64" },
  "linux-arm64-musl": { magic: "7f454c46", cpu: [18, 0xb7], loader: "/ld-musl-aarch64" },
  "darwin-x64": { magic: "cffaedfe", cpu: [4, 0x07], loader: "/usr/lib/dyld" },
  "darwin-arm64": { magic: "cffaedfe", cpu: [4, 0x0c], loader: "/usr/lib/dyld" },
};

test("every platform gets its own kind of binary and a checksum, and this machine's runs", async () => {
  const box = new Sandbox();
  await compileAll(box.project);
  for (const platform of PLATFORMS) {
    const { magic, cpu, loader } = HEADERS[platform];
    const head = Buffer.from(
      await Bun.file(join(box.project, `ljos-${platform}`))
        .slice(0, 16_384)
        .bytes(),
    );
    expect([head.toString("hex", 0, 4), head[cpu[0]], head.includes(loader)], platform).toEqual([magic, cpu[1], true]);
  }
  const checker = Bun.which("sha256sum") ?? Bun.which("shasum");
  const checked = await box.run([checker, "-c", "SHA256SUMS"]);
  expect(checked.stdout.trim().split("\n")).toEqual(PLATFORMS.map((platform) => `ljos-${platform}: OK`));
  const own = await box.run([join(box.project, `ljos-${process.platform}-${process.arch}`), "--version"]);
  expect(own.stdout.trim()).toBe(version);
}, 600_000);
