// Stacking: a conditional logit over the options, learned one outcome at a time. docs/verdicts.md gives the model.
import { Belief, flattening, type SavedBelief, type Sum, type Term } from "./belief.ts";
import { type Case, type Score, type Vote, type Voter, voterKey } from "./types.ts";

/** The rule's constants, in log-odds. `bun run bench:priors` chooses them with one set left out. */
export const PRIORS = {
  /** What a whole panel's backing is worth at first. */
  trust: 3,
  /** What a better record than the rest of the panel's is worth at first. */
  skill: 2,
  /** The standard deviation of the terms that all voters share. */
  shared: 1,
  /** The standard deviation of a voter's own term. */
  own: 0.4,
  /** The standard deviation of an option's lean. */
  lean: 0.3,
  /** A record starts with this many ballots at the accuracy of all voters. */
  padding: 8,
};

export type Priors = typeof PRIORS;

export interface Prediction {
  /** The best options that anyone backed: one, several in a tie, none without votes. */
  leaders: string[];
  /** Of each option, in the order given. */
  probabilities: number[];
  /** Of one leader; 0 without votes. */
  probability: number;
  /** Of each vote, in the order given. */
  weights: number[];
}

export interface SavedRule {
  belief: SavedBelief;
  scores: [string, Score][];
}

/** Scores closer than this differ only by rounding. */
const ROUNDING = 1e-9;

/** Trust is divided among no more voters than this, or in a great crowd each one's share would drown in noise. */
const CROWD = 64;

/** A voter's part in one panel. */
interface Seat {
  score: Score;
  own: Term;
  /** What it adds to the factor of the shared skill term. */
  edge: number;
  weight: number;
}

/** An option, with those who chose it. */
interface Side {
  option: string;
  lean: Term;
  backers: Seat[];
  score: number;
}

export class Rule {
  private readonly belief: Belief;
  private readonly scores: Map<string, Score>;
  private readonly everyone: Score = { ballots: 0, right: 0 };

  constructor(
    saved?: SavedRule,
    private readonly priors: Priors = PRIORS,
  ) {
    this.belief = new Belief(saved?.belief);
    this.scores = new Map(saved?.scores.map(([key, score]) => [key, { ...score }]));
    for (const { ballots, right } of this.scores.values()) {
      this.everyone.ballots += ballots;
      this.everyone.right += right;
    }
  }

  save(): SavedRule {
    return { belief: this.belief.save(), scores: [...this.scores].map(([key, score]) => [key, { ...score }]) };
  }

  score(voter: Voter): Score {
    return { ballots: 0, right: 0, ...this.scores.get(voterKey(voter)) };
  }

  /** What each voter's ballot weighs on a panel drawn from these voters; by default they all sit. */
  weights(voters: readonly Voter[], panelSize = voters.length): number[] {
    return this.seat(voters, this.sharedTerms(), panelSize).map((seat) => seat.weight);
  }

  predict(options: readonly string[], votes: readonly Vote[]): Prediction {
    const { shared, seats, sides } = this.arrange(options, votes);
    const backed = sides.filter((side) => side.backers.length > 0);
    levelEqualRecords(backed);
    const best = Math.max(...backed.map((side) => side.score));
    const leaders = backed.filter((side) => side.score > best - ROUNDING);

    const doubt = Math.max(0, ...leaders.map((side) => this.belief.variance(contrast(side, sides, shared).sum)));
    const { shares } = softmax(sides.map((side) => side.score * flattening(doubt)));
    return {
      leaders: leaders.map((side) => side.option),
      probabilities: shares,
      probability: (leaders[0] && shares[sides.indexOf(leaders[0])]) ?? 0,
      weights: seats.map((seat) => seat.weight),
    };
  }

  learn({ options, votes, truth }: Case): void {
    if (votes.length === 0) return;
    const { shared, seats, sides } = this.arrange(options.includes(truth) ? options : [...options, truth], votes);
    const winner = sides.find((side) => side.option === truth);
    if (winner && sides.length > 1) {
      const { sum, logOdds } = contrast(winner, sides, shared);
      const groups = [
        Object.values(shared),
        sides.map((side) => side.lean),
        [...new Set(seats.map((seat) => seat.own))],
      ];
      this.belief.observe(sum, logOdds, groups);
    }
    for (const vote of votes) {
      const { ballots, right } = this.score(vote);
      const hit = Number(vote.choice === truth);
      this.scores.set(voterKey(vote), { ballots: ballots + 1, right: right + hit });
      this.everyone.ballots++;
      this.everyone.right += hit;
    }
  }

  private sharedTerms(): Shared {
    const { trust, skill, shared } = this.priors;
    return {
      trust: this.belief.term("trust", trust, shared),
      skill: this.belief.term("skill", skill, shared),
      backed: this.belief.term("backed", 0, shared),
    };
  }

  private seat(voters: readonly Voter[], { trust, skill }: Shared, panelSize: number): Seat[] {
    const { own, padding } = this.priors;
    const usual = (this.everyone.right + 1) / (this.everyone.ballots + 2);
    // Two sessions of one harness are one voter, with two ballots.
    const terms = new Map<string, Term>();
    const seats = voters.map((voter): Seat => {
      const key = voterKey(voter);
      const term = terms.get(key) ?? this.belief.term(`voter ${key}`, 0, own);
      terms.set(key, term);
      const score = this.scores.get(key) ?? { ballots: 0, right: 0 };
      const odds = (score.right + padding * usual) / (score.ballots - score.right + padding * (1 - usual));
      return { score, own: term, edge: Math.log(odds), weight: 0 };
    });
    const average = total(seats.map((seat) => seat.edge)) / seats.length;
    for (const seat of seats) {
      seat.edge = (seat.edge - average) / Math.sqrt(panelSize);
      seat.weight = trust.mean / Math.min(panelSize, CROWD) + skill.mean * seat.edge + seat.own.mean;
    }
    return seats;
  }

  private arrange(
    options: readonly string[],
    votes: readonly Vote[],
  ): { shared: Shared; seats: Seat[]; sides: Side[] } {
    const shared = this.sharedTerms();
    const seats = this.seat(votes, shared, votes.length);
    const backing = Map.groupBy(seats, (_, index) => votes[index]?.choice);
    const sides = options.map((option): Side => {
      const lean = this.belief.term(`option ${option.toLowerCase()}`, 0, this.priors.lean, true);
      const backers = backing.get(option) ?? [];
      const support = backers.length > 0 ? shared.backed.mean + total(backers.map((seat) => seat.weight)) : 0;
      return { option, lean, backers, score: lean.mean + support };
    });
    return { shared, seats, sides };
  }
}

type Shared = Record<"trust" | "skill" | "backed", Term>;

/** The log-odds of one option against all the others, and the sum of terms that is tangent to them. */
function contrast(chosen: Side, sides: readonly Side[], shared: Shared): { sum: Sum; logOdds: number } {
  const rivals = softmax(sides.map((side) => (side === chosen ? -Infinity : side.score)));
  const size = total(sides.map((side) => side.backers.length));
  const sum: Sum = new Map();
  let [trust, skill, backed] = [0, 0, 0];
  sides.forEach((side, index) => {
    const factor = side === chosen ? 1 : -(rivals.shares[index] ?? 0);
    sum.set(side.lean, factor);
    if (side.backers.length > 0) backed += factor;
    for (const seat of side.backers) {
      sum.set(seat.own, (sum.get(seat.own) ?? 0) + factor);
      trust += factor / Math.min(size, CROWD);
      skill += factor * seat.edge;
    }
  });
  sum.set(shared.trust, trust).set(shared.skill, skill).set(shared.backed, backed);
  return { sum, logOdds: chosen.score - rivals.logTotal };
}

/**
 * Gives one score to options whose backers have the same records. Otherwise the order in which outcomes came, or a
 * lean alone, would decide between sides that are evenly matched.
 */
function levelEqualRecords(sides: readonly Side[]): void {
  const records = (side: Side): string =>
    String(side.backers.map(({ score }) => `${score.right}/${score.ballots}`).sort());
  for (const equals of Map.groupBy(sides, records).values()) {
    const average = total(equals.map((side) => side.score)) / equals.length;
    for (const side of equals) side.score = average;
  }
}

function softmax(scores: readonly number[]): { shares: number[]; logTotal: number } {
  const top = Math.max(...scores);
  const powers = scores.map((score) => Math.exp(score - top));
  const all = total(powers);
  return { shares: powers.map((power) => power / all), logTotal: top + Math.log(all) };
}

const total = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);
