import type { Edit } from "../languages/edits/edit.ts";
import { lineKey } from "./observer.ts";
import type { Cases } from "./ranking.ts";
import type { Bench, Trials, Verdict } from "./trials.ts";

/** How far the search goes on after it has its answer, for other lines that would do as well. */
const COST_OF_RIVALS = 70;
/** An edit with these odds mends a slip that can be told from the source alone, so it needs no rivals. */
const TELLTALE = 4;
const MAX_OTHER_PLACES = 12;

export interface Repair {
  readonly edit: Edit;
  /** The failing cases that pass with it. */
  readonly cases: readonly string[];
  /** Those are all of them. */
  readonly isComplete: boolean;
  readonly verdict?: Verdict | undefined;
}

export interface Found {
  /** The best comes first, and has a verdict. */
  readonly repairs: readonly Repair[];
  /** Edits that mend every failing case and break another, the likeliest first. */
  readonly nearMisses: readonly Edit[];
}

/** Tries the edits in turn, for those that mend the failing cases and break no other. */
export function search(queue: readonly Edit[], cases: Cases, trials: Trials, bench: Bench): Promise<Found> {
  return new Search(queue, cases, trials, bench).run();
}

export function areNear(one: Edit, other: Edit): boolean {
  return one.unit === other.unit && Math.abs(one.line - other.line) <= 1;
}

class Search {
  readonly #queue: readonly Edit[];
  readonly #cases: Cases;
  readonly #trials: Trials;
  readonly #bench: Bench;
  readonly #repairs: Repair[] = [];
  readonly #nearMisses: Edit[] = [];

  constructor(queue: readonly Edit[], cases: Cases, trials: Trials, bench: Bench) {
    this.#queue = queue;
    this.#cases = cases;
    this.#trials = trials;
    this.#bench = bench;
  }

  async run(): Promise<Found> {
    const answer = await this.#findAnswer();
    const repairs = answer ? await this.#withRivals(answer) : await this.#partialRepairs();
    return { repairs, nearMisses: this.#nearMisses };
  }

  async #findAnswer(): Promise<Repair | undefined> {
    const { workshop, budget } = this.#bench;
    // An edit that ends the program sooner may only dodge the failure, so it waits for the rest.
    const dodgers: Edit[] = [];
    for (const edit of this.#queue) {
      if (workshop.cost >= budget) break;
      const { passes, answers } = await this.#trials.first(edit);
      if (passes && answers < this.#cases.first.turns) dodgers.push(edit);
      const answer = passes && dodgers.at(-1) !== edit ? await this.#confirmed(edit) : undefined;
      if (answer) return answer;
    }
    return dodgers[0] && this.#confirmed(dodgers[0]);
  }

  /** Gives the repair if it mends the whole group, and keeps one that does less. */
  async #confirmed(edit: Edit): Promise<Repair | undefined> {
    const repair = await this.#tryFurther(edit, Math.max(0, ...this.#repairs.map(({ cases }) => cases.length)) + 1);
    const verdict = repair?.isComplete ? await this.#trials.confirm(edit, "faulty") : undefined;
    if (repair && verdict?.isWhole) return { ...repair, verdict };
    if (repair && (verdict || !repair.isComplete)) this.#repairs.push({ ...repair, verdict });
    else if (repair) this.#nearMisses.push(edit);
    return undefined;
  }

  /** For an edit that passes the first case. It must mend `fewest` cases or all of them, and break none. */
  async #tryFurther(edit: Edit, fewest: number): Promise<Repair | undefined> {
    const { first, failing } = this.#cases;
    const cases = [first.id];
    for (const [at, other] of failing.slice(1).entries()) {
      if (await this.#trials.passes(edit, other)) cases.push(other.id);
      else if (cases.length + failing.length - at - 2 < fewest) return undefined;
    }
    const isComplete = cases.length === failing.length;
    if (await this.#trials.keepsPassing(edit)) return { edit, cases, isComplete };
    if (isComplete) this.#nearMisses.push(edit);
    return undefined;
  }

  async #withRivals(answer: Repair): Promise<Repair[]> {
    const { edit } = answer;
    const all = [answer, ...(edit.odds < TELLTALE ? await this.#rivalsOf(edit) : [])];
    const rival = all.find((other) => !areNear(other.edit, edit) && !addsTheSame(other.edit, edit));
    // Only a choice between two places is worth running the checks that had passed.
    if (!rival || (await this.#trials.confirm(edit, "all"))) return all;
    const verdict = await this.#trials.confirm(rival.edit, "all");
    return verdict?.isWhole ? [{ ...rival, verdict }, ...all.filter((one) => one !== rival && one !== answer)] : all;
  }

  /** The same statement added elsewhere, then the same kind of edit elsewhere, then whatever is likeliest. */
  async #rivalsOf(answer: Edit): Promise<Repair[]> {
    const { workshop } = this.#bench;
    const elsewhere = this.#queue
      .filter((edit) => edit !== answer && addsTheSame(edit, answer))
      .sort((a, b) => Math.abs(a.line - answer.line) - Math.abs(b.line - answer.line))
      .slice(0, MAX_OTHER_PLACES);
    if (elsewhere.length > 0) this.#trials.buildTogether(elsewhere);
    const later = this.#queue.slice(this.#queue.indexOf(answer) + 1).filter((edit) => this.#trials.isBuilt(edit));
    const alike = later
      .filter(({ kind, odds }) => kind === answer.kind && odds >= answer.odds)
      .slice(0, MAX_OTHER_PLACES);
    const rivals: Repair[] = [];
    const lines = new Set([lineOf(answer)]);
    let limit = Infinity;
    for (const edit of new Set([...elsewhere, ...alike, ...later])) {
      if (!elsewhere.includes(edit)) limit = Math.min(limit, workshop.cost + COST_OF_RIVALS);
      if (workshop.cost >= limit) break;
      if (lines.has(lineOf(edit))) continue;
      const { passes, answers } = await this.#trials.first(edit);
      const rival =
        passes && answers >= (await this.#trials.first(answer)).answers && (await this.#tryFurther(edit, Infinity));
      if (!rival) continue;
      rivals.push(rival);
      lines.add(lineOf(edit));
    }
    return rivals;
  }

  async #partialRepairs(): Promise<Repair[]> {
    const merit = ({ cases, verdict }: Repair): number => cases.length + (verdict ? 0.5 : 0);
    const [best, ...others] = this.#repairs.sort((a, b) => merit(b) - merit(a));
    const verdict = best && (best.verdict ?? (await this.#trials.confirm(best.edit, "faulty")));
    return best && verdict ? [{ ...best, verdict }, ...others] : [];
  }
}

function addsTheSame(one: Edit, other: Edit): boolean {
  return one.adds !== undefined && one.adds === other.adds && one.unit === other.unit;
}

function lineOf({ unit, line }: Edit): string {
  return lineKey({ file: unit.path, line });
}
