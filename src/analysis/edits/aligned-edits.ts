// Slips that only mend a routine together, found by laying it beside a right one that is much like it.
// The two are aligned by an edit distance over their trees of statements (Selkow, 1977).
import { once } from "../../common/once.ts";
import { sum } from "../../contract/rubric.ts";
import type { Change, Proposal } from "../../runtime/edits/edit.ts";
import type { Body, Dialect, Span, Statement } from "../../runtime/edits/outline.ts";
import { inserter, real, replace } from "./changes.ts";
import { type Lender, plain } from "./lenders.ts";
import { tokensOf } from "./routine-names.ts";

/** More differences than these are another way to write the routine, and point at no place. */
const MAX_DIFFERENCES = 4;
/** Aligning costs the square of this. */
const MAX_STATEMENTS = 120;
/** The first is low, so that a slip which the student's own code can mend is found that way. */
const ODDS = { first: 0.3, eachFurther: 0.9 };

/** What turns some of the student's code into the lender's. Its cost is the statements and heads that it touches. */
interface Alignment {
  readonly cost: number;
  readonly differences: readonly Change[];
}

const SAME: Alignment = { cost: 0, differences: [] };
const IMPOSSIBLE: Alignment = { cost: Infinity, differences: [] };

const joined = (parts: readonly Alignment[]): Alignment => ({
  cost: sum(parts.map(({ cost }) => cost)),
  differences: parts.flatMap(({ differences }) => differences),
});
const cheapest = (ways: readonly Alignment[]): Alignment => ways.reduce((a, b) => (b.cost < a.cost ? b : a));
const sizeOf = (statements: readonly Statement[]): number =>
  sum(statements.map(({ bodies }) => 1 + sizeOf(bodies.flatMap(real))));

/** Some differences may be harmless, so every choice of them is proposed, the fewest first. */
export function alignedEdits(root: Body, lender: Lender, source: string, dialect: Dialect): Proposal[] {
  const size = sizeOf(real(root));
  if (size > MAX_STATEMENTS || Math.abs(size - sizeOf(real(lender.root))) > size / 2 + 1) return [];
  const { cost, differences } = new Aligner(lender, source, dialect).bodies(root, lender.root);
  // Most of the routine must stay the student's.
  if (differences.length > MAX_DIFFERENCES || cost > size / 2 + 1) return [];
  return Array.from({ length: 2 ** differences.length - 1 }, (_, choice): Proposal => {
    const changes = differences.filter((_, at) => ((choice + 1) >> at) % 2 === 1);
    return {
      kind: changes.length > 1 ? "several-slips" : "formula",
      at: changes[0]?.start ?? 0,
      alsoAt: changes.at(-1)?.start,
      odds: lender.trust * ODDS.first * ODDS.eachFurther ** (changes.length - 1),
      isBorrowed: true,
      changes,
    };
  });
}

class Aligner {
  readonly #lender: Lender;
  readonly #source: string;
  readonly #dialect: Dialect;

  constructor(lender: Lender, source: string, dialect: Dialect) {
    this.#lender = lender;
    this.#source = source;
    this.#dialect = dialect;
  }

  bodies(own: Body, theirs: Body): Alignment {
    const ours = real(own).filter((one) => this.#counts(this.#code(one)));
    const lent = real(theirs).filter((one) => this.#counts(this.#lender.translate(one) ?? "?"));
    const from = once((at: number) =>
      once((other: number): Alignment => {
        const [one, its] = [ours[at], lent[other]];
        if (!one && !its) return SAME;
        const ways = [IMPOSSIBLE];
        if (one && its) ways.push(joined([this.#statements(one, its, own), from(at + 1)(other + 1)]));
        if (one) ways.push(joined([this.#removal(one), from(at + 1)(other)]));
        if (its && (one || own.end !== undefined))
          ways.push(joined([this.#addition(own, one, its), from(at)(other + 1)]));
        return cheapest(ways);
      }),
    );
    const alignment = from(0)(0);
    // A branch of one bare statement can only be changed whole.
    return own.end === undefined && lent.length > 1 ? IMPOSSIBLE : alignment;
  }

  /** Each student words the output in their own way. */
  #counts(code: string): boolean {
    return !this.#dialect.prints.test(code) && code !== this.#dialect.nothing;
  }

  #statements(one: Statement, its: Statement, body: Body): Alignment {
    const text = this.#lender.translate(its);
    if (one.bodies.length === 0 && areAlike(text, this.#code(one))) return SAME;
    const written = this.#dialect.terminated(text ?? "");
    const change = replace(one, body.end === undefined ? this.#dialect.block(written) : written);
    const whole =
      text === undefined ? IMPOSSIBLE : { cost: Math.max(sizeOf([one]), sizeOf([its])), differences: [change] };
    if (one.bodies.length === 0 || !this.#haveOneFrame(one, its)) return whole;
    const heads = one.heads.map(({ expression, slot }, at): Alignment => {
      const lent = this.#lender.translate(its.heads[at]?.expression as Span);
      if (lent === undefined) return IMPOSSIBLE;
      const { start, end } = expression;
      return areAlike(lent, this.#code(expression))
        ? SAME
        : { cost: 1, differences: [{ start, end, slot, text: lent }] };
    });
    const bodies = one.bodies.map((inner, at) => this.bodies(inner, its.bodies[at] as Body));
    return cheapest([joined([...heads, ...bodies]), whole]);
  }

  /** Whether two statements are the same but for their heads and their bodies. */
  #haveOneFrame(one: Statement, its: Statement): boolean {
    if (one.heads.length !== its.heads.length || one.bodies.length !== its.bodies.length) return false;
    return plain(frameOf(one).map(this.#code).join(" ")) === plain(frameOf(its).map(this.#lender.translate).join(" "));
  }

  #removal(one: Statement): Alignment {
    return { cost: sizeOf([one]), differences: [replace(one, this.#dialect.nothing)] };
  }

  #addition(body: Body, before: Statement | undefined, its: Statement): Alignment {
    const text = this.#lender.translate(its);
    if (text === undefined) return IMPOSSIBLE;
    return { cost: sizeOf([its]), differences: [inserter(this.#source, this.#dialect)(body, before, text)] };
  }

  readonly #code = ({ start, end }: Span): string => this.#source.slice(start, end);
}

function areAlike(lent: string | undefined, own: string): boolean {
  const spelt = (code: string): string => tokensOf(code).join(" ").replace(/ ;$/, "");
  return lent !== undefined && spelt(lent) === spelt(own);
}

/** What lies between a statement's heads and the statements that it holds. */
function frameOf({ start, end, heads, bodies }: Statement): Span[] {
  const parts = [...heads.map(({ expression }) => expression), ...bodies.flatMap(real)].sort(
    (a, b) => a.start - b.start,
  );
  return [...parts, undefined].map((part, at) => ({ start: parts[at - 1]?.end ?? start, end: part?.start ?? end }));
}
