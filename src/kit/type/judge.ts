import { once } from "../../common/once.ts";
import { type Finding, fail, type Outcome, pass } from "../../grading/lab.ts";
import { Caller } from "../cases/caller.ts";
import { type Sequence, sample } from "../cases/results.ts";
import { findHome } from "../find-files.ts";
import type { Judge, Recorded, Sources } from "../part.ts";
import { findLeak } from "./memory.ts";
import { explainSequence } from "./mistakes.ts";
import type { TypePlan } from "./plan.ts";
import { wrongStorage } from "./storage.ts";

const SHORT = 80;

/** An operation that fails its own check is kept out of the others, as far as they can do without it. */
export function judgeType(plan: TypePlan, sources: Sources, recorded: Recorded<Sequence>): Judge {
  const names = plan.routines.map(({ name }) => name);
  const { unit, problem } = findHome(sources, plan.file, names, true);
  if (!unit) return async () => fail(problem);
  const opening = Caller.open(sources.workspace, unit, plan.routines, { tolerance: plan.tolerance });
  opening.catch(() => {});

  async function flawOf(routine: string): Promise<Finding | undefined> {
    const check = plan.checks.find((one) => one.routine === routine);
    return check ? (await judge(check.name)).finding : (await opening).obstacles.get(routine);
  }

  const judge: Judge = once(async (name: string): Promise<Outcome> => {
    const caller = await opening;
    const { routine } = plan.checks.find((check) => check.name === name) ?? {};
    const obstacle = routine && caller.obstacles.get(routine);
    if (obstacle) return fail(obstacle);
    const all = recorded[name] ?? [];
    const steps = all.flat();
    const flaws = new Map<string, Finding>();
    for (const other of new Set(steps.map((step) => step.routine))) {
      // An operation's check waits only for the observers', which wait for none.
      const mayWait = !routine || (other !== routine && steps.some((step) => step.routine === other && step.isLook));
      const flaw = mayWait ? await flawOf(other) : caller.obstacles.get(other);
      if (flaw) flaws.set(other, flaw);
    }
    if (name === "memoria" || name === "representacion") {
      const sound = all.filter((sequence) => !sequence.some((step) => flaws.has(step.routine)));
      // Nothing is measured of a type that cannot even be created and filled.
      const finding =
        (await flawOf(names[0] as string)) ??
        (name === "memoria" ? await findLeak(caller, sound) : await wrongStorage(caller, sound[0] ?? [], plan.storage));
      return finding ? fail(finding) : pass();
    }
    const sequences = all.map((sequence) => without(sequence, flaws));
    const [firstFlaw] = flaws.values();
    if (firstFlaw && !sequences.some((sequence) => showsSomething(sequence, routine))) return fail(firstFlaw);
    const found = await caller.test(sequences);
    const short = sequences.filter(({ length }) => length < SHORT);
    if (!found) return pass(undefined, caller.retry(sample(short, 3)));
    const { finding, retry } = await explainSequence(caller, found);
    return fail(finding, retry);
  });
  return judge;
}

/** Without the looks of these routines, and only as far as the first change that one of them makes. */
function without(steps: Sequence, routines: ReadonlyMap<string, unknown>): Sequence {
  const end = steps.findIndex(({ routine, isLook }) => routines.has(routine) && !isLook);
  return steps.slice(0, end < 0 ? undefined : end).filter(({ routine }) => !routines.has(routine));
}

/** Whether anything is compared after a call to `routine`, or after any change but the first. */
function showsSomething(steps: Sequence, routine: string | undefined): boolean {
  const start = steps.findIndex((step) =>
    routine ? step.routine === routine : !step.isLook && step.routine !== steps[0]?.routine,
  );
  return start >= 0 && steps.slice(start).some(({ gives }) => gives.length > 0);
}
