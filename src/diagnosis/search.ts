import type { Outcome } from "../grading/lab.ts";
import type { Edit, Mutator } from "../languages/edits/edit.ts";
import { canBeSwitched } from "../languages/edits/switched-source.ts";
import type { OpenWorkspace } from "../languages/runtime.ts";
import { lineKey } from "./observer.ts";
import type { Cases } from "./ranking.ts";
import { Variant } from "./variant.ts";
import type { Witness } from "./witness.ts";
import type { Workshop } from "./workshop.ts";

/** The first switch is small, since most bugs are among the likeliest edits and a build takes longer for each. */
const SWITCH_SIZES = [160, 400, 600];
/** How far the search goes on after it has its answer, for other lines that would do as well. */
const COST_OF_RIVALS = 120;
/** Steps enough for any check of a program that is not slow. */
const EFFORT_OF_CHECKS = 0.1;
const EFFORT_OF_COUNTEREXAMPLES = 0.03;

/** A case that an edit must pass. */
type Trial = Pick<Witness, "retry" | "effort" | "weight"> & Partial<Pick<Witness, "units">>;

/** What the lab's checks, all run again, say of an edit. */
export interface Verdict {
  readonly mended: readonly string[];
  /** No check of the failure's group fails any more. */
  readonly isWhole: boolean;
}

export interface Repair {
  readonly edit: Edit;
  /** The failing cases that pass with it. */
  readonly cases: readonly string[];
  /** Those are all of them. */
  readonly isComplete: boolean;
  readonly verdict?: Verdict | undefined;
}

export interface Bench {
  readonly workshop: Workshop;
  readonly workspace: OpenWorkspace;
  readonly mutator: Mutator;
  /** The workshop's cost at which to stop. */
  readonly budget: number;
  /** Runs every check. If the first failure remains, or a check that passed now fails, gives that outcome instead. */
  confirm(): Promise<Verdict | Outcome>;
}

/** Tries edits, the likeliest first, for those that mend the failing cases and break no other. The best comes first. */
export async function search(likelihoods: ReadonlyMap<Edit, number>, cases: Cases, bench: Bench): Promise<Repair[]> {
  const { workshop, mutator } = bench;
  const priority = (edit: Edit): number =>
    (likelihoods.get(edit) ?? 0) / (canBeSwitched(edit) ? 1 : Math.sqrt(mutator.buildCost));
  const queue = [...likelihoods.keys()]
    .map((edit) => ({ edit, rank: priority(edit) }))
    .sort((a, b) => b.rank - a.rank)
    .map(({ edit }) => edit);
  const variants = new Variants(queue, bench);
  const passes = async (edit: Edit, { retry, effort, weight }: Trial): Promise<boolean> =>
    (await workshop.during(mutator, { effort, weight, change: { edit, variant: variants.of(edit) } }, retry)).result;
  const guards: Trial[] = [...cases.passing];
  const keepsPassing = async (edit: Edit): Promise<boolean> => {
    for (const [at, guard] of guards.entries()) {
      if (guard.units?.every(({ path }) => path !== edit.unit.path) || (await passes(edit, guard))) continue;
      // A case that has caught one edit is likely to catch the next.
      guards.unshift(...guards.splice(at, 1));
      return false;
    }
    return true;
  };
  const confirm = async (edit: Edit): Promise<Verdict | undefined> => {
    const change = { edit, variant: variants.of(edit) };
    const { result } = await workshop.during(mutator, { effort: EFFORT_OF_CHECKS, change }, bench.confirm);
    if ("mended" in result) return result;
    if (result.retry) guards.unshift({ retry: result.retry, effort: EFFORT_OF_COUNTEREXAMPLES, weight: 1 });
    return undefined;
  };

  const repairs: Repair[] = [];
  let [budget, isAnswered] = [bench.budget, false];
  for (const edit of queue) {
    if (workshop.cost >= budget) break;
    const isKnownLine = repairs.some((known) => known.isComplete && lineOf(known.edit) === lineOf(edit));
    if (isAnswered && (isKnownLine || !variants.has(edit))) continue;
    if (!(await passes(edit, cases.first))) continue;
    const mended = [cases.first.id];
    for (const other of cases.failing.slice(1)) if (await passes(edit, other)) mended.push(other.id);
    const isComplete = mended.length === cases.failing.length;
    if (!isComplete && (isAnswered || repairs.some((known) => known.cases.length >= mended.length))) continue;
    if (!(await keepsPassing(edit))) continue;
    const needsVerdict = isComplete && !isAnswered;
    const verdict = needsVerdict ? await confirm(edit) : undefined;
    if (verdict || !needsVerdict) repairs.push({ edit, cases: mended, isComplete, verdict });
    if (verdict?.isWhole) [budget, isAnswered] = [workshop.cost + COST_OF_RIVALS, true];
  }

  const merit = ({ cases: mended, verdict }: Repair): number =>
    mended.length + (verdict?.isWhole ? 2 : verdict ? 0.5 : 0);
  const [best, ...others] = repairs.sort((a, b) => merit(b) - merit(a));
  if (!best) return [];
  const verdict = best.verdict ?? (await confirm(best.edit));
  return verdict ? [{ ...best, verdict }, ...others] : [];
}

function lineOf({ unit, line }: Edit): string {
  return lineKey({ file: unit.path, line });
}

/** Builds each edit in together with those that will be tried next. */
class Variants {
  readonly #waiting: Edit[];
  readonly #bench: Bench;
  readonly #variants = new Map<Edit, Variant>();
  /** Only the last is kept, to spare memory. */
  #single: Variant | undefined;
  #switches = 0;

  constructor(queue: readonly Edit[], bench: Bench) {
    this.#waiting = queue.filter(canBeSwitched);
    this.#bench = bench;
  }

  has(edit: Edit): boolean {
    return this.#variants.has(edit);
  }

  of(edit: Edit): Variant {
    const known = this.#variants.get(edit);
    if (known) return known;
    const { workspace, mutator } = this.#bench;
    if (!canBeSwitched(edit)) {
      if (!this.#single?.numberOf(edit)) this.#single = new Variant([edit], workspace, mutator);
      return this.#single;
    }
    const edits = this.#waiting.splice(0, SWITCH_SIZES[Math.min(this.#switches++, SWITCH_SIZES.length - 1)]);
    const variant = new Variant(edits, workspace, mutator);
    for (const one of edits) this.#variants.set(one, variant);
    return variant;
  }
}
