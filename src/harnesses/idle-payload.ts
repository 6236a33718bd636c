// The hook's first look at a payload, before any dialect is loaded. Most calls have nothing to do with ljos, and every
// feature of the runtime that is touched costs them time, even JSON.parse, so this uses string tests alone. It only
// saves time: a payload that it does not know goes on to its dialect.

/** Whether the hook has for certain nothing to record and nothing to say. */
export function isIdlePayload(text: string, args: readonly string[]): boolean {
  // Cursor is owed an answer to every call.
  if (args[args.length - 1] === "cursor" || text.includes('"conversation_id"')) return false;
  if (!text.includes("ljos")) return text.length > 0 && !process.env.LJOS_SEAT;
  // ljos can be in a folder's name or an agent's type too. A quote inside a JSON string is escaped, so these are keys.
  const input = text.indexOf('"tool_input"');
  if (input < 0 || text.includes("ljos", input)) return false;
  const name = text.indexOf('"tool_name"');
  const value = text.indexOf('"', name + '"tool_name"'.length);
  return (
    name >= 0 &&
    (text.startsWith('"Bash"', value) ||
      text.startsWith('"run_terminal_command"', value) ||
      text.startsWith('"run_shell_command"', value))
  );
}
