// Logic that a student's routine lacks, learned from right programs: their statements, in the student's names.
import type { EditKind, Mutator, Proposal } from "../../runtime/edits/edit.ts";
import { allBodies, type Body, type Head, placed, type Span, type Statement } from "../../runtime/edits/outline.ts";
import { gistOf, type Lender, plain } from "./lenders.ts";
import { cosine, tokensOf } from "./routine-names.ts";
import { statementsIn } from "./usage.ts";

/** In tokens. More would be writing the routine, and would point at no place. */
const LONGEST_LOAN = 70;
/** How many of the student's statements one is tried in place of: those that are most like it. */
const MAX_TARGETS = 3;
const FAINTEST_LIKENESS = 0.3;

/** A statement of a right program, and its conditions and values, as the student would write them. */
interface Loan {
  readonly kind: Statement["kind"];
  readonly text: string;
  readonly heads: readonly { readonly role: Head["role"]; readonly text: string }[];
  /** How like the student's routine its own is, from 0 to 1. */
  readonly trust: number;
}

/** What the right programs have, and this routine does not. */
export function loansFor(root: Body, source: string, lenders: readonly Lender[], { dialect }: Mutator): Loan[] {
  const written = statementsIn(root).map(({ start, end }) => plain(source.slice(start, end)));
  const loans = lenders.flatMap(({ root: lent, trust, translate }) =>
    statementsIn(lent).map((statement, _, all) => ({
      // A routine of one statement would do all the work wherever it was added, and so point at no place.
      kind: all.length === 1 && written.length > 1 ? "other" : statement.kind,
      text: translate(statement) ?? "",
      heads: statement.heads.map(({ role, expression }) => ({ role, text: translate(expression) ?? "" })),
      trust,
    })),
  );
  // Each student words the output in their own way.
  return loans.filter(({ text }) => !dialect.prints.test(text) && !written.includes(plain(text)));
}

/** The loans that could be added whole, with their odds. */
export function borrowedStatements(loans: readonly Loan[]): [text: string, odds: number][] {
  const whole = loans.filter(({ kind, text }) => /^(simple|if|jump)$/.test(kind) && isSmall(text));
  return whole.map(({ kind, text, trust }) => [text, trust * (kind === "if" ? 0.6 : 0.3)]);
}

/** Edits that put a loan, or a part of one, in the place of the student's code that is most like it. */
export function borrowedEdits(root: Body, loans: readonly Loan[], source: string, { dialect }: Mutator): Proposal[] {
  const code = ({ start, end }: Span): string => source.slice(start, end);
  const statements = allBodies([root]).flatMap((body) => body.statements);
  const heads = statements.flatMap((statement) =>
    statement.heads.map((head) => ({ ...head, ...head.expression, statement })),
  );
  const proposals: Proposal[] = [];
  const propose = (
    kind: EditKind,
    { start, end, slot }: Pick<Statement, "start" | "end" | "slot">,
    runsAt: number,
    text: string,
    odds: number,
  ): void => {
    proposals.push({ kind, at: start, runsAt, odds, isBorrowed: true, changes: [{ start, end, slot, text }] });
  };
  const mostLike = <Code extends Span>(text: string, candidates: readonly Code[]) => {
    const scored = candidates.map((target) => ({ target, likeness: cosine(gistOf(text), gistOf(code(target))) }));
    if (!isSmall(text) || candidates.some((target) => plain(code(target)) === plain(text))) return [];
    return scored
      .filter(({ likeness }) => likeness > FAINTEST_LIKENESS)
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, MAX_TARGETS);
  };
  for (const loan of loans) {
    for (const { role, text } of loan.heads) {
      const isCondition = role === "condition";
      // A statement stands in only for one that stores in the same place, or calls the same routine.
      const isRival = (head: Span & Pick<Head, "role">): boolean =>
        head.role === role && (role !== "effect" || gistOf(code(head))[0] === gistOf(text)[0]);
      for (const { target, likeness } of mostLike(text, heads.filter(isRival))) {
        const odds = loan.trust * likeness;
        propose(isCondition ? "condition" : "formula", target, target.statement.start, text, odds);
        for (const joint of isCondition ? [dialect.operators.and[0], dialect.operators.or[0]] : [])
          propose("missing-case", target, target.statement.start, `(${code(target)}) ${joint} (${text})`, odds / 4);
      }
    }
    if (loan.kind !== "if") continue;
    // A whole `if` brings the branch that the student's lacks, or the test that a bare statement does.
    for (const { target, likeness } of mostLike(
      loan.text,
      statements.filter(({ kind, slot }) => slot && kind !== "loop"),
    ))
      propose(
        "missing-case",
        target,
        target.start,
        placed(dialect.block(loan.text), target),
        (loan.trust * likeness) / 3,
      );
  }
  return proposals;
}

function isSmall(text: string): boolean {
  return text !== "" && tokensOf(text).length <= LONGEST_LOAN;
}
