// A loop that only lets time pass would use up the steps of a correct program, so it is moved on to its last passes.
// Each language describes its loops in these terms. The judgement is made here.

/** Read by an expression that draws a random number. */
export const CHANCE = "<chance>";

export const MIRRORED: Readonly<Record<string, string>> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

/** Whether a loop that goes on while `comparison` holds, or else until it does, has a step that leads to its end. */
export function headsForEnd(comparison: string, goesOnWhile: boolean, step: number): boolean {
  if (/^(<>|!==?|=+)$/.test(comparison)) return comparison.startsWith("=") !== goesOnWhile;
  return (step > 0 === goesOnWhile ? /^<=?$/ : /^>=?$/).test(comparison);
}

/** A statement whose only effect is on plain variables. */
export type Action =
  | { readonly target: string; readonly reads: readonly string[] }
  /** A branch or an inner loop, whose body may not run at all. */
  | { readonly body: readonly Action[]; readonly reads: readonly string[] };

/** A loop that ends, because it moves a counter by a fixed step towards a limit. */
export interface Count {
  readonly counter: string;
  readonly step: number;
  /** The variables that the limit is worked out from. */
  readonly limitReads: readonly string[];
  /** Without the counter's own step. */
  readonly body: readonly Action[];
}

export function targetsOf(actions: readonly Action[]): string[] {
  return actions.flatMap((action) => ("target" in action ? [action.target] : targetsOf(action.body)));
}

function readsOf(actions: readonly Action[]): string[] {
  return actions.flatMap((action) => [...action.reads, ...("body" in action ? readsOf(action.body) : [])]);
}

/** Whether nothing but its step moves the counter, and nothing moves the limit. */
export function isSteady({ counter, step, limitReads, body }: Count): boolean {
  const targets = targetsOf(body);
  const moving = [counter, CHANCE, ...targets];
  return step !== 0 && !targets.includes(counter) && !limitReads.some((name) => moving.includes(name));
}

/** A count as one action of the loop around it. */
export function asAction({ counter, limitReads, body }: Count): Action {
  return { reads: limitReads, body: [{ target: counter, reads: [counter] }, ...body] };
}

/** Whether leaving out all but the last passes changes no variable that the rest of the program uses. */
export function isWait({ counter, step, body }: Count, isUsed: (variable: string) => boolean): boolean {
  const changed = new Set([CHANCE, ...targetsOf(body), ...(Number.isInteger(step) ? [] : [counter])]);
  for (const action of body) {
    const isFromThisPass = !readsOf([action]).some((name) => changed.has(name));
    if (!isFromThisPass) for (const target of targetsOf([action])) changed.add(target);
    else if ("target" in action) changed.delete(action.target);
  }
  changed.delete(CHANCE);
  return ![...changed].some(isUsed);
}
