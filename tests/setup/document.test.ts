// Settings files in any layout take ljos's entries, and are the same bytes again when those come out.
import { expect, test } from "bun:test";
import { parseJSONC, parseTOML } from "confbox";
import * as fc from "fast-check";
import { SettingsDocument } from "../../src/setup/document.ts";
import { addEntries, removeEntries } from "../../src/setup/entries.ts";
import { Sandbox } from "../support/sandbox.ts";

const hook = { hooks: [{ command: "/bin/ljos hook --harness claude" }] };
const server = { command: "/bin/ljos", args: ["mcp"] };
const ENTRIES = {
  server: { key: "servers", value: server },
  allow: { at: ["permission", "allow"], rules: ["a", "b"] },
};

function expectRoundTrip(box: Sandbox, syntax: "jsonc" | "toml", text: string) {
  const parse = (source) => (syntax === "toml" ? parseTOML(source) : parseJSONC(source, { allowTrailingComma: true }));
  const hooks = syntax === "jsonc" ? { Pre: [hook] } : undefined;
  const file = { path: box.write("settings", text), syntax, ...ENTRIES, hooks };
  const receipt = { rules: [], filled: [] };
  const old = parse(text);

  const adding = new SettingsDocument(file, receipt);
  addEntries(adding, file);

  expect(parse(adding.result)).toEqual({
    ...old,
    servers: { ...old.servers, ljos: server },
    permission: { ...old.permission, allow: [...new Set([...(old.permission?.allow ?? []), "a", "b"])] },
    hooks: hooks && { ...old.hooks, Pre: [...(old.hooks?.Pre ?? []), hook] },
  });
  box.write("settings", adding.result);
  const removing = new SettingsDocument(file, receipt);
  removeEntries(removing, file);
  expect(removing.result).toBe(text);
}

const gap = (...comments: string[]) =>
  fc.array(fc.constantFrom("", " ", "\t", "\n", "\n  ", ...comments), { maxLength: 3 }).map((parts) => parts.join(""));

/** Some of the items between brackets, with any space and comments around each, and perhaps a last comma. */
function bracketed([open, close]: string, space: fc.Arbitrary<string>, items: fc.Arbitrary<string>[]) {
  const spaced = fc.tuple(...items.map((item) => fc.tuple(space, item, space).map((parts) => parts.join(""))));
  const some = spaced.chain((all) => fc.shuffledSubarray(all));
  return fc
    .tuple(some, fc.boolean(), space)
    .map(([kept, comma, end]) => `${open}${kept.join()}${comma && kept.length ? "," : ""}${end}${close}`);
}

const withEndings = (texts: fc.Arbitrary<string>) =>
  fc.tuple(texts, fc.constantFrom("\n", "\r\n")).map(([text, eol]) => text.replaceAll("\n", eol));

const RULES = ['"x,]"', '"a"', '"#//"'].map((rule) => fc.constant(rule));

test("JSON", () => {
  const box = new Sandbox();
  const space = gap("// c, ]\n", "/* c, } */", " // c \n");
  const object = (keys: Record<string, fc.Arbitrary<string>>) =>
    bracketed(
      "{}",
      space,
      Object.entries(keys).map(([key, value]) => value.map((text) => `"${key}": ${text}`)),
    );
  const other = fc.constantFrom("1.0", "{}", '"é"');
  const root = object({
    other,
    servers: object({ other }),
    hooks: object({ Pre: bracketed("[]", space, [other]), Post: bracketed("[]", space, [other]) }),
    permission: object({ other, allow: bracketed("[]", space, RULES) }),
  });
  const texts = withEndings(fc.tuple(space, root, space).map((parts) => parts.join("")));
  return fc.assert(
    fc.property(texts, (text) => expectRoundTrip(box, "jsonc", text)),
    { numRuns: 1000, seed: 1 },
  );
});

test("TOML", () => {
  const box = new Sandbox();
  const list = bracketed("[]", gap("# c, ]\n"), RULES);
  const end = fc.constantFrom("", " ", " # c", "\n", "\n# c", "\n\n\n");
  const line = (text: fc.Arbitrary<string>) => fc.tuple(text, end).map((parts) => parts.join(""));
  const permission = fc.oneof(
    fc.constantFrom("", "[permission]", "[permission]\n  deny = []", "permission.deny = []", "permission = {}"),
    fc.constantFrom("permission = { deny = [] }", "[[permission.rules]]\nx = 1"),
    ...["[permission]\nallow = @", "permission . 'allow' = @", "permission = {allow = @, x = 1}"].map((form) =>
      list.map((rules) => form.replace("@", rules)),
    ),
  );
  const servers = fc.constantFrom(
    "",
    "[servers]",
    "[servers.other]\nx = 1",
    "servers.other.x = 1",
    "servers = { x = 1 }",
  );
  const tablesLast = (a: string, b: string) => Number(a.startsWith("[")) - Number(b.startsWith("["));
  const texts = fc
    .tuple(line(permission), line(servers), line(fc.constantFrom("", 'text = """\n[permission]\n"""', "[ui]\nx = 1")))
    .map((parts) => parts.toSorted(tablesLast).join("\n"));
  return fc.assert(
    fc.property(withEndings(texts), (text) => expectRoundTrip(box, "toml", text)),
    { numRuns: 1000, seed: 1 },
  );
});
