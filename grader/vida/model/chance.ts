/** The most that one test can wrong a correct program. */
const FALSE_FAILURE_RATE = 1e-10;

/** Whether `hits` of `trials` could come of independent draws with this chance, by Chernoff's bound on both tails. */
export function isPlausible(hits: number, trials: number, chance: number): boolean {
  const surprise = (count: number, share: number): number => count && count * Math.log(count / (trials * share));
  return surprise(hits, chance) + surprise(trials - hits, 1 - chance) <= Math.log(2 / FALSE_FAILURE_RATE);
}
