import { once } from "../../common/once.ts";
import type { Check, Outcome, Retry } from "../../contract/lab.ts";
import { groupOf } from "../../contract/report.ts";
import type { Edit, Mutator } from "../../runtime/edits/edit.ts";
import { checkRunner } from "../checks.ts";
import type { EditableWorkspace, EditedRuns, Observed } from "../edits/editable-workspace.ts";
import { lineKey } from "../edits/observer.ts";
import type { Variant } from "../edits/variant.ts";
import { observe, type Witness } from "./witness.ts";

/** Steps enough for any check of a program that is not slow. */
const EFFORT_OF_CHECKS = 0.1;
/** What listing the checks again costs, for a check that has no `retry`. */
const COST_OF_A_CHECK = 10;

/** What the lab's checks, run again, say of an edit that breaks none of them. */
export interface EditVerdict {
  readonly mended: readonly string[];
  /** How many more cases go right in the checks that still fail, where they count them. */
  readonly gain: number;
  readonly outcomes: ReadonlyMap<string, Outcome>;
}

/** A check that speaks against an edit, and the case with which it does. */
interface Refutation {
  readonly id: string;
  readonly retry?: Retry | undefined;
}

/** The groups that lost points, or every group. */
export type Reach = "faulty" | "all";

interface Tools {
  readonly editable: EditableWorkspace;
  readonly mutator: Mutator;
  /** Lists the lab's checks again, with nothing remembered. */
  listChecks(): readonly Check[];
}

/** The student's program with the edits that have been kept so far, and how its checks come out. */
export class Stage {
  readonly base: Variant;
  readonly outcomes: ReadonlyMap<string, Outcome>;
  readonly #tools: Tools;

  constructor(base: Variant, outcomes: ReadonlyMap<string, Outcome>, tools: Tools) {
    this.base = base;
    this.outcomes = outcomes;
    this.#tools = tools;
  }

  /** The work of the whole search so far, in runs. */
  get cost(): number {
    return this.#tools.editable.cost;
  }

  keeping(edit: Edit, { outcomes }: EditVerdict): Stage {
    return new Stage(this.base.keeping(edit), outcomes, this.#tools);
  }

  during<Result>(experiment: EditedRuns, task: () => Promise<Result>): Promise<{ result: Result; runs: Observed[] }> {
    return this.#tools.editable.during(this.#tools.mutator, { ...experiment, base: this.base }, task);
  }

  /** Watches one of a check's cases: by default its own, or the whole check if it has none. */
  watch(id: string, retry: Retry = this.outcomes.get(id)?.retry ?? this.#wholeCheck(id)): Promise<Witness> {
    return this.#watched(id)(retry);
  }

  readonly #watched = once((id: string) => {
    let isEndless = false;
    return once(async (retry: Retry) => {
      const witness = await observe(id, retry, this, isEndless);
      isEndless ||= witness.fault?.kind === "runaway";
      return witness;
    });
  });

  readonly #wholeCheck = once((id: string) => async () => {
    const checks = this.#tools.listChecks();
    this.#tools.editable.cost += COST_OF_A_CHECK;
    return (await checkRunner(checks)(checks.find((check) => check.id === id) as Check)).status !== "fail";
  });

  /** Runs the checks with one more edit. It takes cases of `helped` further. It must break no check, and must mend `target` if there is one. */
  async check(
    change: NonNullable<EditedRuns["change"]>,
    reach: Reach,
    helped: readonly string[],
    target?: string,
  ): Promise<EditVerdict | Refutation> {
    const untouched = await this.#untouchedBy(change.edit, helped);
    const checks = () =>
      this.#tools.listChecks().map((check) => ({ ...check, run: async () => untouched.get(check.id) ?? check.run() }));
    const { result } = await this.during({ effort: EFFORT_OF_CHECKS, change }, () =>
      this.#check(checks(), reach, target),
    );
    // A pass with a remark does not apply any more: the edit has taken away what was wrong, and mended nothing.
    const id = target ?? helped[0] ?? "";
    const outcome = "outcomes" in result ? result.outcomes.get(id) : undefined;
    return outcome?.status === "pass" && outcome.finding ? { id } : result;
  }

  /** Counting a failure's cases can take long, so one whose case never runs the edited line is left as it is. */
  async #untouchedBy({ unit, runsOnLine }: Edit, helped: readonly string[]): Promise<Map<string, Outcome>> {
    const untouched = new Map<string, Outcome>();
    for (const [id, outcome] of this.outcomes) {
      if (!runsOnLine || !outcome.finding?.tally || !outcome.retry || helped.includes(id)) continue;
      const { visits } = await this.watch(id);
      if (!visits.has(lineKey({ file: unit.path, line: runsOnLine }))) untouched.set(id, outcome);
    }
    return untouched;
  }

  async #check(checks: readonly Check[], reach: Reach, target: string | undefined): Promise<EditVerdict | Refutation> {
    const outcomeOf = checkRunner(checks);
    const faulty = new Set([...this.outcomes].flatMap(([id, outcome]) => (earns(outcome) ? [] : groupOf(id))));
    const known = checks.filter(({ id }) => this.outcomes.has(id) && (reach === "all" || faulty.has(groupOf(id))));
    const outcomes = new Map(this.outcomes);
    let gain = 0;
    for (const check of known.toSorted((a, b) => Number(b.id === target) - Number(a.id === target))) {
      const { id } = check;
      const [before, outcome] = [this.outcomes.get(id), await outcomeOf(check)];
      if (!earns(outcome) && (earns(before) || id === target)) return { id, retry: outcome.retry };
      // A failure that has only turned into a doubt is not mended.
      if (outcome.status === "skip" && outcome.finding?.review && !before?.finding?.review) return { id };
      const [was, is] = [before, outcome].map((one) => one?.finding?.tally?.right);
      if (was !== undefined && is !== undefined) gain += is - was;
      outcomes.set(id, outcome);
    }
    const mended = [...outcomes.keys()].filter((id) => earns(outcomes.get(id)) && !earns(this.outcomes.get(id)));
    return { mended, gain, outcomes };
  }
}

export function earns(outcome: Outcome | undefined): boolean {
  return outcome?.status === "pass" || outcome?.status === "note";
}

/** Whether no check of this one's group fails. */
export function isGroupWhole(id: string, outcomes: ReadonlyMap<string, Outcome>): boolean {
  return [...outcomes].every(([other, { status }]) => status !== "fail" || groupOf(other) !== groupOf(id));
}
