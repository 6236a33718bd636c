import { expect, test } from "bun:test";
import { echoes, readScreen } from "../../../src/seating/panes/screen.ts";

test.each([
  [
    "Claude Code's trust",
    " Trust this folder?\n ❯ No, exit\n   Yes, I trust this folder\n enter to confirm · esc to cancel",
  ],
  [
    "Claude Code's permission",
    "❯ a task\n Do you want to proceed?\n ❯ 1. Yes\n   2. No\n tab to amend · esc to cancel",
  ],
  ["Claude Code's notice", "❯ a task\n  enter to stay in auto mode · shift+tab to leave · esc to cancel"],
  ["Codex's hook review", "› 1. Review hooks\n  2. Trust all and continue\n  enter confirm · esc skip"],
  [
    "Gemini CLI's permission",
    " > a task\n│ Allow execution of [Shell]?  │\n│ ● 1. Allow once  │\n│   2. No (esc)  │\n╰──╯",
  ],
  [
    "Grok Build's permission",
    "  ❯ a task   █\n  ┃  1 (●) Yes, proceed\n  ┃  2 (○) No, reject\n  1/2:select  │  Tab:next",
  ],
  ["opencode's permission", "› a task\n  △ Permission required\n   Allow once   Reject   ⇆ select  enter confirm"],
  ["a plain", "> a task\nDelete the branch? [y/N] \n\n\n"],
])("%s dialog is one", (_, screen) => {
  expect(readScreen(screen)).toBe("dialog");
});

test.each([
  "● Do you want to proceed?\n● 1. Yes\n────\n❯ \n────\n  ⏸ manual mode on · esc to interrupt",
  " ⠏ Thinking (esc to cancel, 2s)\n >   Type your message or @path/to/file\n workspace",
  "  ╭───╮\n  │ ❯   │\n  ╰── mock ─╯\n  Ctrl+c:cancel",
])("the conversation above an input line is no dialog: %j", (screen) => {
  expect(readScreen(screen)).toBe("input");
});

test("typed text shows though it is wrapped or folded, and an earlier copy does not count", () => {
  expect(echoes("> ", "│ > /inbox/t-ab │\n│ cd.md │", "t-abcd")).toBe(true);
  expect(echoes("> ", "> [Pasted ~1 lines]", "t-abcd")).toBe(true);
  expect(echoes("t-abcd 1s", "t-abcd 2s", "t-abcd")).toBe(false);
});
