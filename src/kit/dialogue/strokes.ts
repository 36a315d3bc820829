import type { Guess } from "./guesser.ts";
import { offersIn } from "./offers.ts";
import { isSameQuestion, type Question } from "./question.ts";

/** One answer. Those that an experiment found also know what they were the answer to. */
export interface Stroke extends Guess {
  readonly question?: Question | undefined;
  /** It answers its question whenever that comes, and so has no place in the order. */
  readonly isAside?: boolean | undefined;
}

export function strokesOf(answers: readonly string[]): Stroke[] {
  return answers.map((answer) => ({ answer }));
}

export function answersOf(strokes: readonly Stroke[]): string[] {
  return strokes.map(({ answer }) => answer);
}

export function hasBlank(strokes: readonly Stroke[], ...names: readonly string[]): boolean {
  return strokes.some(({ answer }) => names.some((name) => answer.includes(`$${name}`)));
}

/** A word and its numbers on one line. */
export function isCommand(stroke: Stroke | undefined): boolean {
  return /^\p{L}+ \$/u.test(stroke?.answer ?? "");
}

export function questionsOf(strokes: readonly Stroke[]): Question[] {
  return strokes.flatMap(({ question }) => question ?? []);
}

/** Whether a program that goes wrong on this answer is at fault, and not merely misunderstood. */
export function isBinding({ answer, isSure, question }: Stroke): boolean {
  const namesNoKeys = offersIn(question?.prompt ?? "").length === 0;
  return Boolean(isSure) || (answer.includes("$") && isSure !== false) || (namesNoKeys && /^<?[SN]>?$/.test(answer));
}

/** What `pattern` answered to this question. Questions that look alike are told apart by how many were `given` before. */
export function answersLike(pattern: readonly Stroke[], given: readonly Stroke[], question: Question): Stroke[] {
  const isAlike = (stroke: Stroke): boolean => isSameQuestion(stroke.question, question);
  const alike = pattern.filter(isAlike);
  const next = given.filter(isAlike).length % Math.max(1, alike.length);
  return [...alike.slice(next), ...alike.slice(0, next)];
}

/**
 * How many of the strokes in line to pass over, because the program has left their questions out and gone on to a later
 * one or to `next`. Only those that `mayBeLeftOut` are passed over.
 */
export function strokesLeftOut<Item extends Stroke>(
  inLine: readonly Item[],
  asked: Question | undefined,
  next: Question | undefined,
  mayBeLeftOut: (stroke: Item) => boolean,
): number {
  for (const [count, stroke] of asked ? inLine.entries() : []) {
    if (isSameQuestion(stroke.question, asked)) return count;
    if (!stroke.question || !mayBeLeftOut(stroke)) return 0;
  }
  return isSameQuestion(next, asked) ? inLine.length : 0;
}
