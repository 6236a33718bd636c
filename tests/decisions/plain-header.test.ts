import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { parsePersonaFile } from "../../src/decisions/persona-file.ts";

const value = fc
  .array(fc.constantFrom("a", "gpt-5", "4.10", "true", "null", "1e3", "0x1F", " ", ",", "[", "]", "-", ".", "/", "_"), {
    maxLength: 4,
  })
  .map((pieces) => pieces.join(""));
const line = fc
  .tuple(fc.constantFrom("about:", "model:", "check:", "  -", "-"), value)
  .map((parts) => parts.join(" ").trimEnd());

test("front matter reads the same by the quick parser as by the library", async () => {
  // A comment sends it to the library.
  const read = (lines) => parsePersonaFile(`---\n${lines.join("\n")}\n---\nView`, "a.md").catch(() => "refused");
  await fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 3 }), async (lines) => {
      expect(await read(lines)).toEqual(await read([...lines, "# comment"]));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
