import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { plain, quoted } from "../../src/report/markdown-text.ts";
import { HOSTILE } from "./panels.ts";
import { hazards, renderings } from "./rendered.ts";

const PIECES = [
  ..."`*_\\|[]()<>!#@&;:-+=~$. \t\n\r",
  ...["\n\n", "    ", "```", "~~~", "\n- ", "\n1. ", "\n> ", "\n# ", "\n---\n", "|-|", "**", "1", "a", "octocat"],
  ...["<img src=x>", "<b>", "<!--", "http://x.test/", "www.x.test", "](x)", "&#64;", "&commat;", "\x1b[1m", "\u2028"],
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: "max" }).map((pieces) => pieces.join(""));
const RUNS = { numRuns: 3000, seed: 1 };

test("the check for hazards finds them in text that was not escaped", () => {
  for (const text of ["<b>", "![a](x)", "http://x.test", "@octocat", "&#64;octocat", "#12", "\x1b[1m"]) {
    expect(hazards(text)).not.toEqual([]);
  }
});

test("no reason is a hazard, or reaches outside its quotation", () => {
  return fc.assert(
    fc.property(texts, fc.boolean(), (text, verbatim) => {
      const markdown = `${quoted(`a ${text}`.slice(text.length % 2 ? 2 : 0), verbatim)}\n\n## End`;
      expect(hazards(markdown)).toEqual([]);
      for (const html of renderings(markdown)) {
        expect(html).toEndWith("</blockquote>\n<h2>End</h2>\n");
        expect(html.match(/<(blockquote|h\d|table)/g)).toHaveLength(2);
      }
    }),
    RUNS,
  );
});

test("plain text stays in its cell, its heading or its list item", () => {
  return fc.assert(
    fc.property(texts, (text) => {
      const cell = plain(text, 200);
      const markdown = `## ${cell}\n\n- ${cell}\n\n| a | b |\n| --- | --- |\n| ${cell} | end |`;
      expect(hazards(markdown)).toEqual([]);
      for (const html of renderings(markdown)) {
        expect(html.match(/<\w+/g).join("")).toBe("<h2<ul<li<table<thead<tr<th<th<tbody<tr<td<td");
        expect(html).toContain("<td>end</td>");
      }
    }),
    RUNS,
  );
});

test.each([
  ["**Bold**, *soft* and `a<b>`.", "> **Bold**, *soft* and `a<b>`."],
  ["In __init__.py and max_size", "> In \\_\\_init\\_\\_.py and max_size"],
  ["# Findings\n1. One\n   - deep\n2. Two", "> **Findings**\n>\n> 1. One\n>\n>    - deep\n> 2. Two"],
  ["```mermaid\nimport '@types/bun'\n```", "> ```\n> import '@types/bun'\n> ```"],
  ["One\r\ntwo", "> One  \n> two"],
  ["[docs](https://x.test)", "> \\[docs\\](https\\://x.test)"],
  ["Ask @octocat about #12", "> Ask @\u200boctocat about \\#\u200b12"],
])("%j keeps its meaning", (reason, markdown) => {
  expect(quoted(reason, false)).toBe(markdown);
});

test("nothing is lost from lists nested deeper than the parser goes", () => {
  expect(quoted(`${"- ".repeat(5000)}the point`, false)).toContain("the point");
});

test("a fence stays short, however many backticks it holds", () => {
  const markdown = quoted(`${"`".repeat(300)}\n${HOSTILE}`, true);
  expect(markdown).not.toContain("`".repeat(40));
  expect(hazards(markdown)).toEqual([]);
});
