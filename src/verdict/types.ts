/** One counted ballot, as the rule sees it. An abstention is no vote. */
export interface Vote {
  /** The persona, else the harness, else the login. */
  voter: string;
  model: string | null;
  choice: string;
}

/** A past question with the option that turned out to be right. */
export interface Case {
  options: readonly string[];
  votes: readonly Vote[];
  truth: string;
}
