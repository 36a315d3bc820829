import { once } from "../../common/once.ts";
import { type Text, text } from "../../common/text.ts";
import type { Differences } from "../../contract/differences.ts";
import { type Finding, fail, type Outcome, pass, skip } from "../../contract/lab.ts";
import { isPrinter } from "../../runtime/routines.ts";
import type { RunOptions } from "../../runtime/runtime.ts";
import { Caller, type Failure } from "../cases/caller.ts";
import { contrastOf, takeCensus } from "../cases/census.ts";
import { judgeByChance } from "../cases/chance.ts";
import { explainFailure } from "../cases/explain.ts";
import { doubtsAbout, isFirm } from "../cases/open-cases.ts";
import { judgePrinting } from "../cases/printing.ts";
import { type Expectation, type Sequence, sample } from "../cases/results.ts";
import { type Doubt, provisional } from "../doubts.ts";
import { findHome } from "../find-files.ts";
import type { Judge, Recorded, Sources } from "../part.ts";
import { asClass } from "./as-class.ts";
import { findLeak } from "./memory.ts";
import { explainSequence, type SequenceAdvice } from "./mistakes.ts";
import type { TypeCheck, TypePlan } from "./plan.ts";
import { findRefusals, type Refusals } from "./refusals.ts";
import { type Storage, wrongStorage } from "./storage.ts";

const SHORT = 80;

/** A type part's checks, with their cases. They come from a recording of the reference, or from a model. */
export interface TypeCases extends Pick<SequenceAdvice, "cuts" | "hints"> {
  readonly id: string;
  readonly checks: readonly Omit<TypeCheck, "weight">[];
  readonly storage?: Storage | undefined;
  readonly storageHint?: Text | undefined;
  /** A check's sequences. Those of one inner list share a run. */
  runsOf(name: string): readonly (readonly Sequence[])[];
  optionsFor?(steps: Sequence): RunOptions;
  /** A shorter failure of the same check, where cutting would take too long to reach one. */
  shorter?(name: string): Promise<Failure | undefined>;
}

export function judgeRecordedType(
  plan: TypePlan & { readonly id: string },
  sources: Sources,
  recorded: Recorded<Sequence>,
): Judge {
  const names = plan.routines.map(({ name }) => name);
  const { unit, problem } = findHome(sources, plan.file, names, true);
  if (!unit) return async () => fail(problem);
  const { routines, rewrite } = asClass(plan.routines, sources.tools.routines(unit) ?? []) ?? {
    routines: plan.routines,
  };
  const checks = plan.checks.map((check) =>
    check.routine === names[0] ? { ...check, routine: routines[0]?.name as string } : check,
  );
  const isOfHelper = (steps: Sequence): boolean =>
    steps.some(({ routine }) => plan.helpers?.some(({ name }) => name === routine));
  const asRecorded = (name: string, ofHelpers = false): Sequence[] =>
    (recorded[name] ?? []).filter((steps) => isOfHelper(steps) === ofHelpers);
  const rewritten = (name: string, ofHelpers = false): Sequence[] =>
    asRecorded(name, ofHelpers).map((steps) => rewrite?.(steps) ?? steps);
  let refusals: Refusals | undefined;
  const casesOf = (name: string): Sequence[] => rewritten(name).map((steps) => refusals?.without(steps) ?? steps);
  const runsOf = (name: string) => [casesOf(name).filter(isFirm).map(withoutChance)];
  const opening = Caller.open(sources.workspace, unit, routines, { tolerance: plan.tolerance, variesMemory: true });
  const judging = opening.then(async (caller) => {
    const short = checks.flatMap(({ name, routine }) => (routine ? rewritten(name).filter(isFirm) : []));
    refusals = await findRefusals(caller, short, plan.answers);
    return judgeType(caller, { id: plan.id, checks, storage: plan.storage, runsOf });
  });
  judging.catch(() => {});
  async function differencesIn(name: string, caller: Caller): Promise<Differences | undefined> {
    const [cases = []] = runsOf(name);
    const first = caller.obstacles.size === 0 && (await caller.test(cases));
    if (!first) return undefined;
    if (first.isLimit) return { owner: plan.id, wrong: [], contrast: contrastOf(caller, first), doubts: [] };
    const { tally: _tally, ...census } = await takeCensus(caller, cases, first, asRecorded(name).filter(isFirm));
    return { owner: plan.id, ...census, doubts: [] };
  }
  const checkOf = (routine: string): string => checks.find((one) => one.routine === routine)?.name ?? "";
  const arePassing = async (operations: readonly string[]): Promise<boolean> =>
    (await Promise.all(operations.map((routine) => firmly(checkOf(routine))))).every(
      ({ outcome, doubts }) => outcome.status === "pass" && doubts.length === 0,
    );
  const operations = routines.map(({ name }) => name).filter(checkOf);
  const printers = routines
    .filter(isPrinter)
    .map(({ name }) => name)
    .filter(checkOf);

  /** What a wrong operation prints is charged to it alone. */
  const firmly = once(async (name: string): Promise<{ outcome: Outcome; doubts: Doubt[] }> => {
    const outcome = await (await judging)(name);
    if (outcome.status === "fail")
      return { outcome: { ...outcome, differences: await differencesIn(name, await opening) }, doubts: [] };
    if (outcome.status === "pass" && rewritten(name)[0]?.[0]?.isByChance)
      return { outcome: await judgeByChance(await opening, rewritten(name), { ...plan, owner: plan.id }), doubts: [] };
    const { routine } = checks.find((one) => one.name === name) ?? {};
    const trusted = !routine ? operations : printers.includes(routine) ? [] : printers;
    if (printers.length === 0 || !(await arePassing(trusted))) return { outcome, doubts: [] };
    const isJudged = (step: Expectation): boolean => trusted.length > 0 || step.routine === routine;
    const cases = casesOf(name).map((steps) => steps.filter((step) => !step.printed || isJudged(step)));
    const printed = await judgePrinting(await opening, cases, plan);
    return Array.isArray(printed) ? { outcome, doubts: printed } : { outcome: printed, doubts: [] };
  });
  /** A student who lacks a helper is not tried on it. */
  const judgeHelpers = async (all: readonly Sequence[]): Promise<Outcome | Doubt[]> => {
    const caller = await Caller.open(sources.workspace, unit, [...routines, ...(plan.helpers ?? [])], plan);
    const cases = all.filter((steps) => !steps.some(({ routine }) => caller.obstacles.has(routine)));
    const failure = await caller.test(cases.filter(isFirm));
    return failure
      ? fail(explainFailure(caller, failure, undefined), caller.retry([failure.steps]))
      : doubtsAbout(caller, cases);
  };
  return async (name) => {
    const { outcome, doubts } = await firmly(name);
    // While an operation is wrong, a difference on an edge says nothing more.
    const hasOpen = outcome.status === "pass" && !casesOf(name).every(isFirm) && (await arePassing(operations));
    const onEdges = hasOpen ? await doubtsAbout(await opening, casesOf(name)) : [];
    const helperCases = outcome.status === "pass" ? rewritten(name, true) : [];
    const ofHelpers = helperCases.length > 0 && (await arePassing(operations)) ? await judgeHelpers(helperCases) : [];
    if (!Array.isArray(ofHelpers)) return ofHelpers;
    const refused = [...(refusals?.doubts ?? [])].filter(([one]) => checkOf(one) === name && outcome.status === "pass");
    const [doubt, ...more] = [...doubts, ...refused.map(([, one]) => one), ...onEdges, ...ofHelpers];
    return doubt ? provisional([doubt, ...more], plan.id) : outcome;
  };
}

/** What depends on chance is judged apart. Here it must only come back. */
function withoutChance(steps: Sequence): Sequence {
  return steps[0]?.isByChance ? steps.map((step) => ({ ...step, ignores: [...step.gives.keys()] })) : steps;
}

/** An operation that fails its own check is kept out of the others, as far as they can do without it. */
export function judgeType(caller: Caller, cases: TypeCases): Judge {
  const { checks, runsOf, optionsFor = () => ({}) } = cases;
  const stopped = new Set<string>();
  /** The routines that were shown to be wrong by another's check. */
  const culprits = new Map<string, Outcome>();

  async function flawOf(routine: string): Promise<Finding | undefined> {
    const check = checks.find((one) => one.routine === routine);
    return check ? (await judge(check.name)).finding : caller.obstacles.get(routine);
  }

  async function flawsIn(steps: Sequence, routine: string | undefined): Promise<Map<string, Finding>> {
    const flaws = new Map<string, Finding>();
    const looks = new Map<string, boolean>();
    for (const step of steps) looks.set(step.routine, step.isLook === true || looks.get(step.routine) === true);
    for (const [other, isLook] of looks) {
      // An operation's check waits only for the observers', which wait for none.
      const mayWait = !routine || (other !== routine && isLook);
      const flaw = mayWait ? await flawOf(other) : caller.obstacles.get(other);
      if (flaw) flaws.set(other, flaw);
    }
    return flaws;
  }

  async function measure(name: string, sound: readonly Sequence[]): Promise<Outcome> {
    // Nothing is measured of a type that cannot even be created and filled.
    const flaw = await flawOf(checks[0]?.routine ?? "");
    if (flaw) return fail(flaw);
    if (name === "representacion") {
      const finding = await wrongStorage(caller, sound[0] ?? [], cases.storage);
      return finding ? fail({ ...finding, hint: cases.storageHint }) : pass();
    }
    if (!caller.sources.tools.isCompiled)
      return pass(text("En este lenguaje la memoria se libera sola.", "In this language memory is freed by itself."));
    const leak = await findLeak(caller, sound);
    if (leak === "broken") return skip(text("Falla antes de poder medirlo.", "It fails before it can be measured."));
    return leak ? fail(leak) : pass();
  }

  const failsOnItsOwn = once(async (routine: string): Promise<boolean> => {
    const name = checks.find((one) => one.routine === routine)?.name;
    const cases = name ? runsOf(name).flat() : [];
    return (
      (await caller.test(cases.map((steps) => steps.filter(({ isLook }) => !isLook))))?.steps.at(-1)?.routine ===
      routine
    );
  });

  /** Where an operation that only fills the value goes wrong, the case is left to that operation's own check. */
  async function failureIn(run: readonly Sequence[], routine: string | undefined): Promise<Failure | undefined> {
    let [left, wasTried] = [run, false];
    for (;;) {
      const found = await caller.test(left, optionsFor(run[0] ?? []));
      const last = found?.steps.at(-1);
      const isAnothers = routine && last && !last.isLook && last.routine !== routine && !found?.isLimit;
      if (!found || !isAnothers || !(await failsOnItsOwn(last.routine))) return found;
      wasTried ||= found.earlier.some((steps) => showsSomething(steps, routine));
      left = left.slice(found.earlier.length + 1);
      if (left.length === 0) return wasTried ? undefined : found;
    }
  }

  /** A failure that an earlier check already explains is not shrunk again. Those are judged first, asked for or not. */
  async function explain(check: TypeCases["checks"][number], found: Failure): Promise<Outcome> {
    if (found.isLimit) stopped.add(check.name);
    for (const { name, routine, isBasic } of check.routine ? [] : checks.slice(0, checks.indexOf(check))) {
      const earlier = routine ? undefined : await judge(name);
      if (earlier?.status === "fail" && (isBasic || (found.isLimit && stopped.has(name)))) return earlier;
    }
    const failure = (await cases.shorter?.(check.name)) ?? found;
    const advice = { ...cases, options: optionsFor(failure.steps), tested: check.routine };
    const { finding, retry, culprit } = await explainSequence(caller, failure, advice);
    const outcome = fail({ ...finding, borrows: [`${cases.id}.${check.name}`] }, retry);
    if (culprit) culprits.set(culprit, outcome);
    return outcome;
  }

  const judge: Judge = once(async (name: string): Promise<Outcome> => {
    const check = checks.find((one) => one.name === name) as TypeCheck;
    const obstacle = check.routine && caller.obstacles.get(check.routine);
    if (obstacle) return fail(obstacle);
    const all = runsOf(name);
    // `flat` is slow on thousands of steps.
    const steps = ([] as Sequence).concat(...all.flat());
    const flaws = await flawsIn(steps, check.routine);
    const blame = culprits.get(check.routine ?? "");
    if (blame) return blame;
    const isSound = (steps: Sequence): boolean => !steps.some(({ routine }) => flaws.has(routine));
    if (name === "memoria" || name === "representacion") return measure(name, all.flat().filter(isSound));
    // With no case left by the reference, a check goes as creating a value does.
    const [firstFlaw] = steps.length > 0 ? flaws.values() : [await flawOf(checks[0]?.routine ?? "")];
    const runs = firstFlaw ? all.map((run) => run.map((steps) => without(steps, flaws))) : all;
    if (firstFlaw && !runs.flat().some((steps) => showsSomething(steps, check.routine))) return fail(firstFlaw);
    for (const run of runs) {
      const found = await failureIn(run, check.routine);
      if (found) return explain(check, found);
    }
    const short = sample(
      runs.flat().filter(({ length }) => length < SHORT),
      3,
    );
    return pass(undefined, short[0] && caller.retry(short, optionsFor(short[0])));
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
  return (
    start >= 0 &&
    steps.slice(start).some(({ gives, throws, printed }) => gives.length > 0 || printed || throws !== undefined)
  );
}
