import { expect, test } from "bun:test";
import { fits, MANY, ONE } from "../../src/identity/command-pattern.ts";
import { ljosCommands } from "../../src/identity/shell-line.ts";

const found = (line: string) =>
  ljosCommands(line)
    .map(({ words }) => words)
    .reverse();

test.each([
  ["ljos vote x", [["vote", "x"]]],
  ["/opt/bin/ljos seat", [["seat"]]],
  ["cd a && ljos a; ljos b | cat || ljos c &", [["a"], ["b"], ["c"]]],
  ["(ljos a) 2>&1 >out", [["a"]]],
  ["id=$(ljos a); echo `ljos b` <(ljos c)", [["a"], ["b"], ["c"]]],
  ["A=1 env -i B=ljos timeout -k 1 5 ljos a", [["a"]]],
  ["bash -lc 'ljos a \"b c\"'", [["a", "b c"]]],
  ["sh -o pipefail -c \"sh -c 'ljos a'\"", [["a"]]],
  ["eval ljos a", [["a"]]],
  ["bash <<'EOF'\nljos a\nEOF", [["a"]]],
  ["ljos a --why - <<EOF\nljos b\nEOF", [["a", "--why", "-"]]],
  ["ljos a \\\n  b", [["a", "b"]]],
  ["if true; then for x in 1; do ljos a; done; fi", [["a"]]],
  [`ljos '*' "?" '$x' \\$y $'a\\nb' ""`, [["*", "?", "$x", "$y", ONE, ""]]],
  ['ljos "$x" "a$(b)" ~/f', [[ONE, ONE, ONE]]],
  ['ljos $x *.md {a,b} "$@" "${a[@]}"', [[MANY, MANY, MANY, MANY, MANY]]],
  ['"$(which ljos)" a', [["a"]]],
  ["$HOME/bin/ljos a", [["a"]]],
  ["echo a | xargs ljos vote", [[MANY]]],
  ['sh -c "ljos $x"', [[MANY]]],
  ['echo "ljos vote"', []],
  ["echo ljos vote # ljos vote", []],
  ["cat /src/ljos/README.md", []],
  ["bash ljos.sh", []],
])("%s", (line, commands) => {
  expect(found(line)).toEqual(commands);
});

test("nesting is followed to 16 levels and no further", () => {
  const nested = (depth: number) => `${"echo $(".repeat(depth)}ljos a${")".repeat(depth)}`;
  expect(found(nested(16))).toEqual([["a"]]);
  expect(found(nested(17))).toEqual([]);
});

test.each([
  [["a", ONE], ["a", "b c"], true],
  [["a", ONE], ["a"], false],
  [["a", ONE], ["a", "b", "c"], false],
  [["a", MANY], ["a"], true],
  [[MANY, "b", MANY, "b"], ["b", "a", "b", "b"], true],
  [[MANY, "b"], ["b", "a"], false],
  [["1"], ["2"], false],
  [[], [], true],
])("%j against %j is %p", (words, argv, expected) => {
  expect(fits(words, argv)).toBe(expected);
});
