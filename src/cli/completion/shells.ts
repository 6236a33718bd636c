// Each script passes the words on the line to ljos and reads back one candidate a line. It takes the lines as data:
// nothing in them is ever expanded or evaluated.
import { oneLine } from "../../system/text.ts";
import { type Candidate, complete } from "./candidates.ts";

export interface Shell {
  script: string;
  /** The lines for the script. */
  answer(words: readonly string[]): Promise<string[]>;
}

/** A line that asks the script for file names. Escaping, or the tab that follows, keeps a candidate from being it. */
const FILES = ":files";

const about = (candidate: Candidate): string => oneLine(candidate.about ?? "", 60);

async function lines(words: readonly string[], line: (candidate: Candidate) => string): Promise<string[]> {
  const found = await complete(words);
  return found === "files" ? [FILES] : found.filter(({ value }) => !/\p{Cc}/u.test(value)).map(line);
}

const bash: Shell = {
  // Kept to what the bash 3.2 of macOS has.
  script: `# ljos completions for bash. In ~/.bashrc: eval "$(ljos completions bash)"
_ljos() {
  local word value about words=()
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD}"; do words+=("--word=$word"); done
  COMPREPLY=()
  while IFS=$'\\t' read -r value about; do
    [[ $value == ${FILES} ]] && return
    # 63 only lists the candidates, so a description is never put on the line.
    [[ \${COMP_TYPE-} == 63 && $about ]] && value="$value  $about"
    COMPREPLY+=("$value")
  done < <(command ljos completions bash "\${words[@]}" 2>/dev/null)
  # Given a single candidate, bash inserts it even when asked for a list.
  [[ \${#COMPREPLY[@]} == 1 ]] && COMPREPLY=("\${COMPREPLY[0]%%  *}")
  compopt +o default 2>/dev/null
  return 0
}
complete -o default -F _ljos ljos`,
  async answer(typed) {
    // bash gives the words with their quotes, and `--for=ship` as three. It inserts a candidate as it is.
    const words = typed
      .filter((word, index) => word !== "=" || !typed[index - 1]?.startsWith("--") || index === typed.length - 1)
      .map((word) => (word === "=" ? "" : word.replace(/\\(.)|['"]/gs, "$1")));
    return lines(words, (one) => `${one.value.replace(/[^\w@%+,./\P{ASCII}-]/gu, "\\$&")}\t${about(one)}`);
  },
};

const zsh: Shell = {
  script: `#compdef ljos
# ljos completions for zsh. In ~/.zshrc, after compinit: eval "$(ljos completions zsh)"
_ljos() {
  local -a typed found
  typed=("\${(@Q)words[2,CURRENT-1]}" "\${(Q)PREFIX}")
  found=(\${(f)"$(command ljos completions zsh "--word=\${^typed[@]}" 2>/dev/null)"})
  if [[ $found[1] == ${FILES} ]]; then
    compset -P '--*='
    _files
  else
    _describe -V ljos found
  fi
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _ljos "$@"; else compdef _ljos ljos; fi`,
  answer: (words) => lines(words, (one) => [one.value.replace(/[\\:]/g, "\\$&"), about(one)].filter(Boolean).join(":")),
};

const fish: Shell = {
  script: `# ljos completions for fish. Save as ~/.config/fish/completions/ljos.fish
function __ljos_complete
    set -l current (commandline -ct | string unescape)
    set -l typed (commandline -opc) "$current"
    set -l found (command ljos completions fish --word=$typed[2..-1] 2>/dev/null)
    if test "$found[1]" = ${FILES}
        __fish_complete_path (string replace -r -- '^--[^=]*=' '' "$current")
    else
        string join -- \\n $found
    end
end
complete -c ljos -f -k -a '(__ljos_complete)'`,
  answer: (words) => lines(words, (one) => `${one.value}\t${about(one)}`),
};

export const SHELLS: ReadonlyMap<string, Shell> = new Map(Object.entries({ bash, zsh, fish }));
