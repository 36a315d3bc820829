import type { Statement } from "./syntax.ts";
import type { PascalUnit } from "./unit.ts";

// No first-year lab computes anything in this many passes written out as a number.
const MIN_BUSY_PASSES = 20_000;
const MAX_BUSY_TOKENS = 12;
const PLAIN_ASSIGNMENT = /^\w+ ?:=[\w +*/-]+$|^(inc|dec) ?\(\w+\)$/i;

/** `For i := 1 To 30000 Do;` only lets time pass, and so does a long loop around one plain assignment. */
export function isDelayLoop(loop: Statement, unit: PascalUnit): boolean {
  function isIdle({ kind, first, last, children }: Statement, passes: number): boolean {
    if (kind === "simple") {
      const isPlain = (): boolean => PLAIN_ASSIGNMENT.test(unit.textOf({ first, last }));
      return passes >= MIN_BUSY_PASSES && last - first < MAX_BUSY_TOKENS && isPlain();
    }
    const inside = kind === "for" ? passes * literalPasses(first) : passes;
    return ["empty", "compound", "for"].includes(kind) && children.every((child) => isIdle(child, inside));
  }

  function literalPasses(first: number): number {
    const [from, , to, next] = unit.tokens.slice(first + 3, first + 7).map(({ lower }) => lower);
    return (next === "do" && Math.abs(Number(to) - Number(from)) + 1) || 1;
  }

  return loop.kind === "for" && isIdle(loop, 1);
}
