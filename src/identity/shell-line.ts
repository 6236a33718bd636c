// Finds the ljos commands in a shell line.
import { type Command, type CommandArgument, forEachChild, parse, type SyntaxNode, type WordPart } from "unbash";
import { LIMITS } from "../system/limits.ts";
import { baseName, isLjosProgram } from "../system/paths.ts";
import { isShell } from "../system/processes.ts";
import { type LjosCommand, MANY, ONE, type Pattern } from "./command-pattern.ts";

/** Programs that run the command in their arguments as it stands. */
const WRAPPERS = new Set(
  `env timeout gtimeout nice nohup time command builtin exec sudo doas stdbuf setsid ionice flock caffeinate strace
  direnv mise npx bunx`.split(/\s+/),
);
/** Programs that run it with words of their own put in. */
const REWRITERS = new Set(["xargs", "find", "parallel", "watch"]);
/** For a line and the scripts in it together. No system gives a shell a longer one, and it would hold up every sibling. */
const PARSED_LENGTH = 1024 * 1024;
const NESTING = new Set(["Script", "Subshell"]);
const QUOTED = new Set(["Literal", "SingleQuoted"]);

/** Every command in a line that starts ljos, or may. Nothing past the nesting limit is seen. */
export function ljosCommands(line: string): LjosCommand[] {
  let budget = PARSED_LENGTH - line.length;
  if (budget < 0) return [];
  const found: LjosCommand[] = [];
  const pending = [{ node: parse(line) as SyntaxNode, source: line, depth: 0 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth } = next;
    if (depth > LIMITS.shellNesting) continue;
    const source = (node.type === "Script" && node.source) || next.source;
    const runs = node.type === "Command" ? whatRuns(node) : undefined;
    if (typeof runs === "string") {
      budget -= runs.length;
      if (budget >= 0) pending.push({ node: parse(runs), source: runs, depth: depth + 1 });
    } else if (runs) {
      // A command that could be anything, such as a bare `sh`, says too little of itself to be recognised by.
      const written = runs.length === 1 && runs[0] === MANY ? source : source.slice(node.pos, node.end);
      found.push({ words: runs, source: written, ...(source !== line && { nested: true }) });
    }
    forEachChild(node, (child) => {
      pending.push({ node: child, source, depth: depth + Number(NESTING.has(child.type)) });
    });
  }
  return found;
}

/** The words that a command gives to ljos, or a script that it runs in turn, or nothing. */
function whatRuns(command: Command): Pattern | string | undefined {
  if (!command.name) return undefined;
  const written = [command.name, ...command.args];
  const words = written.map(patternOf);
  const name = typeof words[0] === "string" ? baseName(words[0]) : "";
  const wraps = WRAPPERS.has(name) || REWRITERS.has(name);
  const start = wraps ? words.findIndex((word, index) => isProgram(word, written[index]?.text ?? "")) : 0;
  if (start < 0) return words.slice(1).some(mayRunLjos) ? [MANY] : undefined;

  const [program, ...args] = words.slice(start);
  if (typeof program !== "string") {
    const endsInLjos = /\/ljos"?$/.test(written[start]?.text ?? "");
    return program === ONE || endsInLjos ? args : [MANY, ...args];
  }
  if (isLjosProgram(program)) return REWRITERS.has(name) ? [MANY] : args;
  if (program === "eval") return args.every((word) => typeof word === "string") ? args.join(" ") : [MANY];
  if (!isShell(baseName(program))) return undefined;
  return REWRITERS.has(name) ? [MANY] : shellScript(command, args);
}

function isProgram(word: Pattern[number], text: string): boolean {
  if (/^\w+=/.test(text)) return false;
  if (typeof word !== "string") return text.includes("ljos");
  return isLjosProgram(word) || isShell(baseName(word)) || word === "eval";
}

const mayRunLjos = (word: Pattern[number]): boolean => typeof word !== "string" || /\bljos\s/.test(word);

/** What a shell is given to run: after `-c`, or on its standard input. A script file is out of sight. */
function shellScript(command: Command, args: Pattern): Pattern | string | undefined {
  const operands = args.filter((word, index) => !/^[-+]/.test(`${word}`) && !/^[-+]\w*o$/i.test(`${args[index - 1]}`));
  if (args.some((word) => /^-\w*c\w*$/.test(`${word}`))) return typeof operands[0] === "string" ? operands[0] : [MANY];
  if (operands.length > 0 && !args.includes("-s")) return undefined;
  const heredoc = command.redirects.find((redirect) => redirect.type === "HereDoc");
  return heredoc && (heredoc.delimiter?.quoted || !/[$`\\]/.test(heredoc.body.text)) ? heredoc.body.text : [MANY];
}

function patternOf(word: CommandArgument): Pattern[number] {
  if (word.type !== "Word") return MANY;
  const spread = Math.max(0, ...new Set((word.parts ?? []).map(spreadOf)));
  if (spread === MANY) return MANY;
  // The parser does not mark a tilde. bash also expands one in a word that looks like an assignment.
  return spread === ONE || /^(~|\w+=(.*:)?~)/s.test(word.text) ? ONE : word.value;
}

function spreadOf(part: WordPart): number {
  if (QUOTED.has(part.type)) return 0;
  // bash and dash read these two differently.
  if (part.type === "AnsiCQuoted" || part.type === "LocaleString") return ONE;
  if (part.type !== "DoubleQuoted") return MANY;
  const expansions = part.parts.filter((inner) => inner.type !== "Literal");
  if (expansions.some((inner) => inner.type !== "CommandExpansion" && inner.text.includes("@"))) return MANY;
  return expansions.length > 0 ? ONE : 0;
}
