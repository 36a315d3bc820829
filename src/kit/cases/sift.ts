// From many cases that the solution has answered to the few that are worth trying, each of them firm or open.
import type { Edit } from "../../languages/edits/edit.ts";
import { type Answers, type Trait, traitQuestion } from "../doubts.ts";
import type { LabQuestion, Place } from "../part.ts";
import type { Mark } from "./guess.ts";
import type { Mutant } from "./mutants.ts";

const CASES_A_WAY = 2;
const FEWEST_FIRM = 8;

export interface Candidate {
  readonly marks: readonly Mark[];
  /** What the solution gives, to tell whether a constant would do. */
  readonly answer: string;
  /** What it has in common with others that go the same way through the solution. */
  readonly ways: readonly string[];
}

export interface Sieve<Case extends Candidate> {
  readonly answers: Answers;
  /** How many firm cases to keep, besides those that tell something new. */
  readonly count: number;
  readonly mutants: readonly Mutant[];
  /** The marks of the cases that the lecturer wrote. */
  readonly stated: readonly Mark[];
  /** The first of these cases that tells the edit from the solution. */
  killer(edit: Edit, cases: readonly Case[]): Promise<Case | undefined>;
  /** The case with what only the costlier runs show, or nothing if its answer is an accident. */
  confirm(cases: readonly Case[]): Promise<Case[]>;
}

/** These stay open although the solution tests for them: that may be its courtesy, or its way to break a tie. */
export const UNSETTLED = "unsettled";

/** The chosen cases, in the order of `pool`, each with the traits that keep it open. */
export async function sift<Case extends Candidate>(
  pool: readonly Case[],
  { answers, count, mutants, stated, killer, confirm }: Sieve<Case>,
): Promise<(Case & { open: Trait[] })[]> {
  const firm = new Set<Mark>(stated);
  const isAllowed = ({ marks }: Case): boolean => marks.every((mark) => answerTo(mark, answers) !== false);
  const doubtsOf = ({ marks }: Case): Mark[] => marks.filter((mark) => !firm.has(mark) && !answerTo(mark, answers));
  const makeFirm = (one: Case): void => {
    for (const mark of one.marks) if (!mark.endsWith(UNSETTLED)) firm.add(mark);
  };
  const firmestFirst = (cases: readonly Case[]): Case[] =>
    cases
      .map((one) => [doubtsOf(one).length, one] as const)
      .sort(([a], [b]) => a - b)
      .map(([, one]) => one);
  const allowed = pool.filter(isAllowed);

  // With no ordinary cases, or with one answer for them all, what looked like an edge is the exercise itself.
  for (const one of firmestFirst(allowed)) {
    const ordinary = allowed.filter((other) => doubtsOf(other).length === 0);
    const isConstant = ordinary.every(({ answer }) => answer === ordinary[0]?.answer);
    if (ordinary.length >= FEWEST_FIRM && !isConstant) break;
    if (ordinary.length < FEWEST_FIRM || one.answer !== ordinary[0]?.answer) makeFirm(one);
  }

  const kept = new Set<Case>();
  const met = new Map<string, number>();
  for (const one of firmestFirst(allowed)) {
    if (one.ways.every((way) => (met.get(way) ?? 0) >= CASES_A_WAY)) continue;
    kept.add(one);
    for (const way of one.ways) met.set(way, (met.get(way) ?? 0) + 1);
  }
  for (const { edit, dropsTest } of mutants) {
    const found = await killer(edit, firmestFirst([...new Set([...kept, ...allowed])]));
    if (found) kept.add(found);
    if (found && dropsTest) makeFirm(found);
  }
  const traitsOf = (one: Case): Trait[] => [...new Set(doubtsOf(one).map(traitOf))];
  const keep = (cases: readonly Case[], most: number): void => {
    // The smallest are easiest to read, and the rest are spread over all sizes.
    const gap = Math.max(1, cases.length / Math.ceil(0.7 * most));
    for (const [at, one] of cases.entries()) if (at < 0.3 * most || at % gap < 1) kept.add(one);
  };
  keep(
    allowed.filter((one) => traitsOf(one).length === 0),
    count,
  );
  for (const trait of new Set(allowed.flatMap(({ marks }) => marks.map(traitOf)))) {
    const having = allowed.filter((one) => one.marks.some((mark) => traitOf(mark) === trait));
    keep(
      having.filter((one) => traitsOf(one).every((other) => other === trait)),
      count / 8,
    );
  }
  const confirmed = await confirm(allowed.filter((one) => kept.has(one)));
  return confirmed.filter(isAllowed).map((one) => ({ ...one, open: traitsOf(one) }));
}

export const traitOf = (mark: Mark): Trait => mark.split(":")[0] as Trait;
const nameOf = (mark: Mark): string => mark.split(":")[1] ?? "";

export function answerTo(mark: Mark, answers: Answers): boolean | undefined {
  const answer = answers[traitOf(mark)];
  return typeof answer === "object" ? answer.some((name) => name.toLowerCase() === nameOf(mark).toLowerCase()) : answer;
}

/** One for each trait that keeps a case open, with the smallest case that has no other. */
export function questionsOf<Case extends { readonly open: readonly Trait[] }>(
  cases: readonly Case[],
  show: (one: Case) => string,
  { path }: Place,
): LabQuestion[] {
  return [...new Set(cases.flatMap(({ open }) => open))].map((trait) => {
    const having = cases.filter(({ open }) => open.includes(trait));
    const example = having.find(({ open }) => open.length === 1) ?? (having[0] as Case);
    return { ...traitQuestion(trait), example: show(example), path };
  });
}
