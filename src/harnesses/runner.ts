// How ljos starts a harness for a persona: once, headless, or for good, in a pane.

export interface Runner {
  /** Absent when the harness cannot run headless. */
  headless?: HeadlessRunner;
  /** Absent when the harness cannot run in a pane. */
  pane?: PaneRunner;
}

export interface Launch {
  argv: string[];
  /** Added to the environment. */
  env?: Record<string, string>;
  stdin?: string;
  /** Where to start, when that is not the request's own folder. */
  cwd?: string;
}

export interface HeadlessRequest {
  persona: string;
  model?: string;
  /** The brief. It can be megabytes long, more than an argument holds. */
  prompt: string;
  /** A file that holds the brief. */
  promptFile: string;
  /** A file that holds the JSON Schema of the answer. */
  schemaFile: string;
  /** A folder for this run alone, removed after it. */
  scratch: string;
  /** The folder under review. */
  cwd: string;
}

export interface HeadlessReply {
  /** The model's final answer. */
  text: string;
  /** The harness's own words, when it reports that the run failed. */
  error?: string;
  model?: string;
  tokens?: number;
  /** In US dollars. */
  cost?: number;
}

export interface HeadlessRunner {
  /** A read-only run that the folder under review cannot configure. */
  launch(request: HeadlessRequest): Launch;
  /** Takes the answer out of the harness's own output format. Never throws. */
  read(stdout: string): HeadlessReply;
}

export interface PaneRequest {
  persona: string;
  model?: string;
  /** The persona's home, where the runner starts. */
  home: string;
  /** Folders outside the home that it should be able to read without asking. */
  folders: readonly string[];
  /** Continue the conversation that the persona last had in this home, if there is one. */
  resume: boolean;
  /** A first prompt. Given only to a runner that `takesPrompt`. */
  prompt?: string;
}

export interface PaneRunner {
  /** Whether this start can take a first prompt as an argument. Else it is typed, once the screen has settled. */
  takesPrompt(request: PaneRequest): boolean;
  launch(request: PaneRequest): Launch;
  /** Lets a runner that is already there read more folders. Returns once it can. */
  admit?(home: string, folders: readonly string[]): Promise<void>;
  /** Whether a new pane's screen shows that typing is safe, where an input line alone does not. */
  isListening?(screen: string, resume: boolean): boolean;
}
