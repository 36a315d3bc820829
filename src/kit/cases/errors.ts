// An error that the solution throws on purpose is one more result, if the lecturer says that a bad argument must throw.
import { groupBy } from "../../common/group-by.ts";
import { text } from "../../common/text.ts";
import type { Step } from "../../runtime/routines.ts";
import type { Answers } from "../doubts.ts";
import type { Place } from "../part.ts";
import { sizeOf } from "./draw.ts";
import type { Refusal } from "./oracle.ts";
import { type Sequence, sample } from "./results.ts";
import { type Mark, traitOf } from "./traits.ts";

const [CASES_A_KIND, MOST_CASES, FULLEST] = [4, 40, 4];
/** The traits that make an argument bad. With any other, the solution may throw by chance. */
const BAD = /^(zero|negative|empty|large|length)$/;

export interface ErrorTerms {
  readonly answers: Answers;
  /** The class of the error, or a part of its message. */
  readonly error?: string | undefined;
  readonly place: Place;
}

/** The smallest calls for each of the solution's errors. They are open while the question has no answer. */
export function errorCases(
  refusals: readonly Refusal[],
  marksOf: (step: Step) => Mark[],
  terms: ErrorTerms,
): Sequence[] {
  const { answers, error = "", place } = terms;
  const named = refusals.filter((one) => one.error.toLowerCase().includes(error.toLowerCase()));
  if (answers.throws === false) return [];
  if (error && named.length === 0)
    place.at("error").refuse(text(`la referencia nunca lanza «${error}»`, `the reference never throws "${error}"`));
  const open = error || answers.throws ? {} : { open: ["throws" as const] };
  const odd = ({ step }: Refusal): number => marksOf(step).filter((mark) => !BAD.test(traitOf(mark))).length;
  const size = ({ before, step }: Refusal): number => 100 * before.length + sizeOf(step.args);
  // A message may repeat the argument, so only its first words tell it from another.
  const byError = groupBy(refusals, (one) => one.step.routine + one.error.replace(/[-\d.]+|["'`].*/g, "").slice(0, 30));
  const chosen = [...byError.values()].flatMap((alike) => {
    const fewest = Math.min(...alike.map(odd));
    const plainest = alike.filter((one) => odd(one) === fewest).sort((a, b) => size(a) - size(b));
    // The smallest argument that is refused depends on how much a value holds, as an index does.
    const kindOf = ({ before, step }: Refusal): string =>
      `${marksOf(step)} ${Math.min(FULLEST, before.filter(({ isLook }) => !isLook).length)}`;
    return [...groupBy(plainest, kindOf).values()].flatMap((some) => some.slice(0, CASES_A_KIND));
  });
  return sample(chosen, MOST_CASES)
    .sort((a, b) => size(a) - size(b))
    .map((one) => [
      ...one.before,
      { ...one.step, isLook: false, gives: [], throws: named.includes(one) ? error : "", ...open },
    ]);
}

/** A lab file with no line for the question tries no such call. */
export function triesErrors({ answers = {}, error }: Partial<ErrorTerms>): boolean {
  return answers.throws !== false && ("throws" in answers || error !== undefined);
}
