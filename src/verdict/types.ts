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

export interface NamedCase extends Case {
  item: string;
}

/** Whose record a vote goes on: a persona on a model. */
export type Voter = Pick<Vote, "voter" | "model">;

/** A voter's scored ballots, and how many of them were right. */
export interface Score {
  ballots: number;
  right: number;
}

export const voterKey = ({ voter, model }: Voter): string =>
  model === null ? `${voter.length}:${voter}` : `${voter.length}:${voter}@${model}`;
