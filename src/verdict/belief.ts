// A Gaussian belief about the terms of a logistic model, updated one observation at a time by moment matching.

/** One unknown of the model. */
export interface Term {
  name: string;
  mean: number;
  variance: number;
  /** Forget it when it leaves the block, unless it has come up again by then. */
  passing: boolean;
  /** The observation that it last took part in; 0 for none. */
  seen: number;
  /** Its place in the block, or -1. */
  slot: number;
}

/** A weighted sum of terms. */
export type Sum = Map<Term, number>;

export interface SavedBelief {
  clock: number;
  terms: Term[];
  rows: number[][];
}

/**
 * Covariances are kept only among this many terms, the latest used; the rest keep a mean and a variance. A panel fits
 * whole, and an observation costs the same among ten thousand voters.
 */
const BLOCK = 80;

/** How far uncertainty flattens a logistic curve: its mean over N(m, v) is close to `sigmoid(m * flattening(v))`. */
export const flattening = (variance: number): number => 1 / Math.sqrt(1 + (Math.PI * variance) / 8);

export class Belief {
  private clock: number;
  private readonly terms: Map<string, Term>;
  private readonly block: (Term | undefined)[] = [];
  private readonly rows: Float64Array[];

  constructor(saved: SavedBelief = { clock: 0, terms: [], rows: [] }) {
    this.clock = saved.clock;
    this.terms = new Map(saved.terms.map((term) => [term.name, { ...term }]));
    this.rows = saved.rows.map((row) => Float64Array.from({ length: BLOCK }, (_, slot) => row[slot] ?? 0));
    for (const term of this.terms.values()) if (term.slot >= 0) this.block[term.slot] = term;
  }

  save(): SavedBelief {
    return {
      clock: this.clock,
      terms: [...this.terms.values()].map((term) => ({ ...term })),
      rows: this.rows.map((row) => [...row.subarray(0, this.rows.length)]),
    };
  }

  /** The term of that name, or one at its prior, which the belief keeps only once it is observed. */
  term(name: string, mean: number, spread: number, passing = false): Term {
    return this.terms.get(name) ?? { name, mean, variance: spread ** 2, passing, seen: 0, slot: -1 };
  }

  variance(sum: Sum): number {
    return this.covariances(sum).variance;
  }

  /**
   * Learns that an event came true whose log-odds are `sum`, and at present `logOdds` on average. `groups` holds the
   * terms of the sum. Each group enters the block whole or not at all, so that neither names nor order matter.
   */
  observe(sum: Sum, logOdds: number, groups: readonly (readonly Term[])[]): void {
    this.clock++;
    for (const term of sum.keys()) {
      if (term.seen) term.passing = false;
      else this.terms.set(term.name, term);
      term.seen = this.clock;
    }
    for (const group of groups) this.admit(group.filter((term) => term.slot < 0));

    const { withBlock, variance } = this.covariances(sum);
    const flat = flattening(variance);
    const surprise = 1 / (1 + Math.exp(flat * logOdds));
    const step = flat * surprise;
    const narrowing = flat * flat * surprise * (1 - surprise);

    for (const [term, factor] of sum) {
      if (term.slot >= 0) continue;
      const covariance = term.variance * factor;
      term.mean += step * covariance;
      term.variance -= narrowing * covariance * covariance;
    }
    this.rows.forEach((row, slot) => {
      const term = this.block[slot];
      if (!term) return;
      const covariance = withBlock[slot] ?? 0;
      addScaled(row, withBlock, -narrowing * covariance);
      term.mean += step * covariance;
      term.variance = row[slot] ?? 0;
    });
  }

  /** The sum's covariance with each term in the block, and with itself. */
  private covariances(sum: Sum): { withBlock: Float64Array; variance: number } {
    const withBlock = new Float64Array(this.rows.length);
    for (const [term, factor] of sum) {
      const row = term.slot < 0 ? undefined : this.rows[term.slot];
      if (row) addScaled(withBlock, row, factor);
    }
    let variance = 0;
    for (const [term, factor] of sum) {
      variance += factor * (term.slot < 0 ? term.variance * factor : (withBlock[term.slot] ?? 0));
    }
    return { withBlock, variance };
  }

  private admit(newcomers: readonly Term[]): void {
    if (newcomers.length === 0) return;
    const members = this.block.filter((term) => term !== undefined);
    const excess = members.length + newcomers.length - BLOCK;
    if (excess > 0) {
      const cutoff = Float64Array.from(members, (term) => term.seen).sort()[excess - 1] ?? this.clock;
      if (cutoff === this.clock) return;
      for (const term of members) if (term.seen <= cutoff) this.evict(term);
    }
    let slot = 0;
    for (const term of newcomers) {
      while (this.block[slot]) slot++;
      const row = this.rows[slot] ?? new Float64Array(BLOCK);
      row[slot] = term.variance;
      term.slot = slot;
      this.rows[slot] = row;
      this.block[slot] = term;
    }
  }

  private evict(term: Term): void {
    this.rows[term.slot]?.fill(0);
    for (const row of this.rows) row[term.slot] = 0;
    this.block[term.slot] = undefined;
    term.slot = -1;
    if (term.passing) this.terms.delete(term.name);
  }
}

function addScaled(target: Float64Array, source: Float64Array, factor: number): void {
  const length = Math.min(target.length, source.length);
  for (let i = 0; i < length; i++) target[i] = (target[i] ?? 0) + factor * (source[i] ?? 0);
}
