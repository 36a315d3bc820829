import type { Guess } from "./guesser.ts";
import { offersIn } from "./offers.ts";
import { isSameQuestion, type Question } from "./prompt.ts";

/** One answer. Those that an experiment found also know what they were the answer to. */
export interface Reply extends Guess {
  readonly question?: Question | undefined;
  /** It answers its question whenever that comes, and so has no place in the order. */
  readonly isAside?: boolean | undefined;
}

export function repliesOf(answers: readonly string[]): Reply[] {
  return answers.map((answer) => ({ answer }));
}

export function answersOf(replies: readonly Reply[]): string[] {
  return replies.map(({ answer }) => answer);
}

export function hasBlank(replies: readonly Reply[], ...names: readonly string[]): boolean {
  return replies.some(({ answer }) => names.some((name) => answer.includes(`$${name}`)));
}

/** A word and its numbers on one line. */
export function isCommand(reply: Reply | undefined): boolean {
  return /^\p{L}+ \$/u.test(reply?.answer ?? "");
}

export function questionsOf(replies: readonly Reply[]): Question[] {
  return replies.flatMap(({ question }) => question ?? []);
}

/** Whether a program that goes wrong on this answer is at fault, and not merely misunderstood. */
export function isBinding({ answer, isSure, question }: Reply): boolean {
  const namesNoKeys = offersIn(question?.prompt ?? "").length === 0;
  return Boolean(isSure) || (answer.includes("$") && isSure !== false) || (namesNoKeys && /^<?[SN]>?$/.test(answer));
}

/** What `pattern` answered to this question. Questions that look alike are told apart by how many were `given` before. */
export function repliesLike(pattern: readonly Reply[], given: readonly Reply[], question: Question): Reply[] {
  const isAlike = (reply: Reply): boolean => isSameQuestion(reply.question, question);
  const alike = pattern.filter(isAlike);
  const next = given.filter(isAlike).length % Math.max(1, alike.length);
  return [...alike.slice(next), ...alike.slice(0, next)];
}

/**
 * How many of the strokes in line to pass over, because the program has left their questions out and gone on to a later
 * one or to `next`. Only those that `mayBeLeftOut` are passed over.
 */
export function repliesLeftOut<Item extends Reply>(
  inLine: readonly Item[],
  asked: Question | undefined,
  next: Question | undefined,
  mayBeLeftOut: (reply: Item) => boolean,
): number {
  for (const [count, reply] of asked ? inLine.entries() : []) {
    if (isSameQuestion(reply.question, asked)) return count;
    if (!reply.question || !mayBeLeftOut(reply)) return 0;
  }
  return isSameQuestion(next, asked) ? inLine.length : 0;
}
