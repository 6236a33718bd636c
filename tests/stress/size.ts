/** `bun run stress` sets this, for the long forms with a fresh seed. CI runs the quick forms, always with the same. */
export const LONG = !!process.env.LJOS_STRESS;

export const SEED = Number(process.env.LJOS_SEED ?? (LONG ? Date.now() % 2 ** 31 : 1));
if (LONG) console.log(`LJOS_SEED=${SEED}`);

export const sized = (quick: number, long: number) => (LONG ? long : quick);

/** A seeded source of whole numbers below a bound. */
export function randomFrom(seed: number) {
  let draws = 0;
  return (bound: number) => Number(Bun.hash(`${seed} ${draws++}`) % BigInt(bound));
}
