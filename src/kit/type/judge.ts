import { once } from "../../common/once.ts";
import { text } from "../../common/text.ts";
import { type Finding, fail, pass, type Retry } from "../../grading/lab.ts";
import { type Routine, routineOf, slotsOf } from "../../languages/routines.ts";
import type { Unit } from "../../languages/runtime.ts";
import { Caller } from "../cases/caller.ts";
import { explainFailure, whyNotCallable } from "../cases/explain.ts";
import { type Expectation, type Sequence, sample } from "../cases/results.ts";
import { type Cuts, shrink, withoutRuns } from "../cases/shrink.ts";
import { findHome, findRoutine } from "../find-files.ts";
import type { Judge, Recorded, Sources } from "../part.ts";
import { guessMistake } from "./mistakes.ts";
import type { TypePlan } from "./plan.ts";
import { leakIn } from "./record.ts";
import { wrongStorage } from "./storage.ts";

const SHORT = 80;

export function judgeType(plan: TypePlan, sources: Sources, recorded: Recorded<Sequence>): Judge {
  const names = plan.routines.map(({ name }) => name);
  const { unit, problem } = findHome(sources, plan.file, names, true);
  const trial = unit && new TypeTrial(plan, sources, unit, recorded);
  return async (name) => {
    const finding = trial ? await trial.finding(name) : problem;
    const retry = trial?.retries.get(name);
    return finding ? fail(finding, retry) : pass(undefined, retry);
  };
}

/** Tries one file. An operation that fails its own check is kept out of the others, as far as they can do without it. */
class TypeTrial {
  /** By the name of each check that has made a run of its own. */
  readonly retries = new Map<string, Retry>();
  readonly #plan: TypePlan;
  readonly #sources: Sources;
  readonly #unit: Unit;
  readonly #recorded: Recorded<Sequence>;
  readonly #caller: Promise<Caller>;

  constructor(plan: TypePlan, sources: Sources, unit: Unit, recorded: Recorded<Sequence>) {
    this.#plan = plan;
    this.#sources = sources;
    this.#unit = unit;
    this.#recorded = recorded;
    const callable = plan.routines.filter((routine) => !whyNotCallable(sources, unit, routine));
    this.#caller = sources.tools
      .drive(sources.workspace, unit, callable)
      .then((driver) => new Caller(driver, unit, callable, plan.tolerance));
    this.#caller.catch(() => {});
  }

  readonly finding = once(async (name: string): Promise<Finding | undefined> => {
    const { routine } = this.#plan.checks.find((check) => check.name === name) ?? {};
    const obstacle = routine && this.#obstacle(routine);
    if (obstacle) return obstacle;
    const all = this.#recorded[name] ?? [];
    const steps = all.flat();
    const flaws = new Map<string, Finding>();
    for (const other of new Set(steps.map((step) => step.routine))) {
      // An operation's check waits only for the observers', which wait for none.
      const mayWait = !routine || (other !== routine && steps.some((step) => step.routine === other && step.isLook));
      const flaw = mayWait ? await this.#flawOf(other) : this.#obstacle(other);
      if (flaw) flaws.set(other, flaw);
    }
    const sequences = all.map((sequence) => without(sequence, flaws));
    const [firstFlaw] = flaws.values();
    if (name === "memoria" || name === "representacion")
      return (await this.#flawOfAll()) ?? this.#measure(name, all, flaws);
    if (firstFlaw && !sequences.some((sequence) => showsSomething(sequence, routine))) return firstFlaw;
    return this.#test(name, sequences);
  });

  #obstacle(name: string): Finding | undefined {
    return whyNotCallable(this.#sources, this.#unit, routineOf({ routine: name, args: [] }, this.#plan.routines));
  }

  async #flawOf(routine: string): Promise<Finding | undefined> {
    const check = this.#plan.checks.find((one) => one.routine === routine);
    return check ? this.finding(check.name) : this.#obstacle(routine);
  }

  /** Nothing is measured of a type that cannot even be created and filled. */
  #flawOfAll(): Promise<Finding | undefined> {
    return this.#flawOf((this.#plan.routines[0] as Routine).name);
  }

  async #test(name: string, sequences: readonly Sequence[]): Promise<Finding | undefined> {
    const caller = await this.#caller;
    const found = await caller.test(sequences);
    const failure = found && (await shrink(caller, found, cutsOf(this.#plan.routines)));
    this.retries.set(
      name,
      caller.retry(
        failure
          ? [failure.steps]
          : sample(
              sequences.filter(({ length }) => length < SHORT),
              3,
            ),
      ),
    );
    if (!failure) return undefined;
    return explainFailure(this.#sources, caller, failure, await guessMistake(this.#sources, caller, failure));
  }

  async #measure(
    name: string,
    sequences: readonly Sequence[],
    flaws: ReadonlyMap<string, Finding>,
  ): Promise<Finding | undefined> {
    const caller = await this.#caller;
    const sound = sequences.filter((steps) => !steps.some(({ routine }) => flaws.has(routine)));
    if (name === "representacion")
      return this.#plan.storage && sound[0] && wrongStorage(this.#sources, caller, sound[0], this.#plan.storage);
    const { replies } = await caller.replies(sound);
    for (const [at, steps] of sound.entries()) {
      const leak = replies[at]?.length === steps.length ? leakIn(replies[at].map((reply) => reply?.blocks ?? 0)) : 0;
      const [added, removed] = [...new Set(steps.slice(1).map(({ routine }) => routine))];
      if (leak === 0 || !removed) continue;
      return {
        message: text(
          `Cada vez que ${removed} quita lo que puso ${added} quedan nodos sin liberar.`,
          `Each time ${removed} takes out what ${added} put in, nodes are left unfreed.`,
        ),
        hint: text(
          "Cada New necesita su Dispose: el nodo que sale hay que liberarlo.",
          "Every New needs its Dispose: a node that leaves must be freed.",
        ),
        location: findRoutine(this.#sources, this.#unit, removed)?.location,
      };
    }
    return undefined;
  }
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

/** With no reference to ask, only what cannot change an expectation is cut: looks, other values, and earlier lives of this one. */
function cutsOf(routines: readonly Routine[]): Cuts {
  const slotsIn = (step: Expectation): number[] => slotsOf(step, routineOf(step, routines));
  return function* (steps) {
    const looks = steps.slice(0, -1).filter(({ isLook }) => isLook);
    const keeping = (kept: Sequence): Sequence => steps.filter((step) => !looks.includes(step) || kept.includes(step));
    yield keeping([]);
    const isTied = (slot: number): boolean =>
      steps.some((step) => slotsIn(step).includes(slot) && new Set(slotsIn(step)).size > 1);
    for (const slot of new Set(steps.flatMap(slotsIn))) {
      if (isTied(slot)) continue;
      const own = steps.filter((step) => slotsIn(step).includes(slot));
      const rebirth = own.findLastIndex(({ routine }) => routine === routines[0]?.name);
      yield steps.filter((step) => !own.includes(step));
      yield steps.filter((step) => !own.slice(0, Math.max(0, rebirth)).includes(step));
      if (own.at(-1) !== steps.at(-1)) yield steps.filter((step) => step !== own.at(-1));
    }
    for (const kept of withoutRuns(looks)) yield keeping(kept);
  };
}
