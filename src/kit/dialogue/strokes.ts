import type { Guess } from "./guesser.ts";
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

export function questionsOf(strokes: readonly Stroke[]): Question[] {
  return strokes.flatMap(({ question }) => question ?? []);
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
