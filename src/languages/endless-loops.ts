// Evidence that a loop which has made many passes will never end: nothing that decides its end can keep changing.
// Each language describes its code in these terms. Variables are known by name alone, which errs towards "it may end".

/** Changed by whatever ends the loop. */
export const EXIT = "<exit>";
/** Changed by a jump inside a routine, and by each call of it. All that the routine changes depends on it. */
export const FLOW = "<flow>";
/** Never settles: input, the clock, chance, or whatever is not understood. */
export const OUTSIDE = "<outside>";

export interface Change {
  readonly target: string;
  /** Its operands, and the conditions that it is under. */
  readonly reads: readonly string[];
}

/** A loop, or a routine's body. */
export interface Code {
  readonly changes: readonly Change[];
  /** Every name that it reads or calls. */
  readonly reads: readonly string[];
}

export function flowOf(routine: string): string {
  return FLOW + routine;
}

export function isStuck(loop: Code, routinesNamed: (name: string) => Code[]): boolean {
  let moving = [...loop.changes];
  const reached = new Set(loop.reads);
  for (const name of reached) {
    for (const { changes, reads } of routinesNamed(name)) {
      for (const read of reads) reached.add(read);
      moving.push({ target: name, reads: reads.filter((read) => read !== name) });
      for (const { target, reads } of changes)
        moving.push(target === FLOW ? { target: flowOf(name), reads } : { target, reads: [...reads, flowOf(name)] });
    }
  }
  // What depends only on settled values settles too. What is left feeds on itself, as a counter does.
  for (let count = -1; count !== moving.length; ) {
    count = moving.length;
    const targets = new Set([OUTSIDE, ...moving.map(({ target }) => target)]);
    moving = moving.filter(({ reads }) => reads.some((name) => targets.has(name)));
  }
  return !moving.some(({ target }) => target === EXIT);
}
