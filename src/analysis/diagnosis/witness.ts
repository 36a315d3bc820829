import type { Retry } from "../../contract/lab.ts";
import type { Fault, Unit } from "../../runtime/runtime.ts";
import type { EditedRuns, Observed } from "../edits/editable-workspace.ts";
import type { Event, Visit } from "../edits/observer.ts";

/** Many edits make a loop endless, so a case is given little more than the steps that it needs. */
const EFFORTS = [0.002, 0.012, 0.07];
const WEIGHTS = [0, 4, 25];
const ROOM = 2;

/** A check's case, and what the student's own code does in it. */
export interface Witness {
  readonly id: string;
  readonly retry: Retry;
  /** How much of it goes right: 1 if it passes. */
  readonly progress: number;
  readonly effort: number;
  readonly weight: number;
  /** What one try at it costs. */
  readonly cost: number;
  /** The student's units that it runs. */
  readonly units: readonly Unit[];
  /** The lab's. */
  readonly supplied: readonly Unit[];
  /** The lines that ran. Those of its last run are timed; `turns` is how many answers that run was given. */
  readonly visits: ReadonlyMap<string, Visit>;
  readonly turns: number;
  readonly events: readonly Event[];
  readonly fault: Fault | undefined;
}

interface RunObserver {
  readonly cost: number;
  during<Result>(experiment: EditedRuns, task: () => Promise<Result>): Promise<{ result: Result; runs: Observed[] }>;
}

/** Watches one case run, with no edit on trial. One that is stopped gets more steps, unless its check `isEndless`. */
export async function observe(id: string, retry: Retry, stage: RunObserver, isEndless = false): Promise<Witness> {
  for (let level = 0; ; level++) {
    const effort = EFFORTS[level] as number;
    const costBefore = stage.cost;
    const { result, runs } = await stage.during({ effort }, retry);
    const ranAway = runs.some(({ ending }) => ending.kind === "fault" && ending.fault.kind === "runaway");
    if (ranAway && !isEndless && level + 1 < EFFORTS.length) continue;
    const last = runs.at(-1);
    const units = [...new Set(runs.flatMap((run) => run.units))];
    const earlier = runs
      .flatMap(({ observer }) => [...observer.visits.keys()])
      .map((key): [string, Visit] => [key, { first: -1, last: -1 }]);
    const weight = ranAway ? 0 : (WEIGHTS[level] as number);
    return {
      id,
      retry,
      progress: Number(result),
      // An endless loop tells nothing of what the case needs.
      effort: ROOM * (ranAway ? (EFFORTS[0] as number) : effort),
      weight,
      cost: stage.cost - costBefore + weight * runs.length,
      units: units.filter(({ isStudents }) => isStudents),
      supplied: units.filter(({ isStudents }) => !isStudents),
      visits: new Map([...earlier, ...(last?.observer.visits ?? [])]),
      turns: last?.observer.answers ?? 0,
      events: last?.observer.events ?? [],
      fault: last?.ending.kind === "fault" ? last.ending.fault : undefined,
    };
  }
}
