// Trying routines on the cases that the statement may rule out.

import type { Question } from "../../contract/differences.ts";
import type { Location, Unit } from "../../runtime/runtime.ts";
import { reachedFrom } from "../../runtime/units.ts";
import { byTraits, type Doubt, type Trait, traitQuestion } from "../doubts.ts";
import type { Caller, Failure } from "./caller.ts";
import { contrastOf } from "./census.ts";
import { describeWrong, explainFailure } from "./explain.ts";
import type { Sequence } from "./results.ts";

const traitsOf = (steps: Sequence): Trait[] => [...new Set(steps.flatMap(({ open = [] }) => open))];

export const isFirm = (steps: Sequence): boolean => steps.every(({ open }) => !open);

/** One doubt for each trait on which the routines differ from the reference. With `mayRefuse`, refusing a case raises none. */
export async function doubtsAbout(caller: Caller, sequences: readonly Sequence[], mayRefuse = false): Promise<Doubt[]> {
  const groups = byTraits(sequences, traitsOf);
  if (groups.length === 0 || !(await caller.test(groups.flatMap(([, cases]) => cases)))) return [];
  const doubts: Doubt[] = [];
  const doubted = new Set<Trait>();
  for (const [traits, cases] of groups) {
    const failure = traits.some((trait) => doubted.has(trait)) ? undefined : await caller.test(cases);
    if (!failure || (mayRefuse && throwsOnPurpose(caller.unit, failure.problem?.location))) continue;
    for (const trait of traits) doubted.add(trait);
    const bare = failure.steps.filter(({ isLook }, at) => !isLook || at === failure.steps.length - 1);
    const shorter = bare.length < failure.steps.length && (await caller.test([bare]));
    doubts.push(doubtOf(caller, shorter || failure, traits.map(traitQuestion)));
  }
  return doubts;
}

export function lineAt(unit: Unit, at: Location | undefined): string {
  return (
    reachedFrom(unit)
      .find(({ path }) => path === at?.file)
      ?.text.split("\n")[(at?.line ?? 0) - 1] ?? ""
  );
}

/** Whether a crash is the program's own way to refuse its data. */
export function throwsOnPurpose(unit: Unit, at: Location | undefined): boolean {
  return /\b(throw|raise)\b/i.test(lineAt(unit, at)) && !lineAt(unit, at).includes('"TODO"');
}

/** A failure that blames no line. */
export function doubtOf(caller: Caller, failure: Failure, questions: readonly Question[]): Doubt {
  const { message, evidence } = explainFailure(caller, failure, undefined);
  return {
    questions,
    evidence,
    contrast: contrastOf(caller, failure),
    message: failure.wrong ? describeWrong(caller, failure, true) : message,
  };
}
