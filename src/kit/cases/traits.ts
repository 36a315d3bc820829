// How a guessed case says what a statement may hold against it.
import type { Answers, Trait } from "../doubts.ts";

/** What one case leans to: everyday values, those that the solution names, the farthest, or a trait such as being small. */
export type Mood = "plain" | "named" | "farthest" | Trait;

/** A trait of one value. Cases with equal marks become firm together. */
export type Mark = `${Trait}:${string}`;

/**
 * `unsettled` stays open although the solution tests for it, since that may be its courtesy or its way to break a tie.
 * `unlikely` is tried only where the solution tests for it.
 */
type Footing = "usual" | "unsettled" | "unlikely";

/** `name` is the value's, and `detail` what sets it apart from others with that trait. */
export function mark(trait: Trait, name = "", footing: Footing = "usual", detail = ""): Mark {
  return `${trait}:${name}:${footing}:${detail}`;
}

export const traitOf = (one: Mark): Trait => one.split(":")[0] as Trait;
export const footingOf = (one: Mark): Footing => one.split(":")[2] as Footing;

export function answerTo(one: Mark, answers: Answers): boolean | undefined {
  const [answer, name = ""] = [answers[traitOf(one)], one.split(":")[1]];
  return typeof answer === "object" ? answer.some((allowed) => allowed.toLowerCase() === name.toLowerCase()) : answer;
}

/** Nothing at all is the likeliest edge to be ruled out, so it is the last to be taken for the exercise itself. */
export function weightOf(marks: readonly Mark[]): number {
  return marks.reduce((sum, one) => sum + (traitOf(one) === "empty" ? 5 : 1), 0);
}
