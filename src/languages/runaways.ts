import type { Ending, Fault, Location, RunOptions } from "./runtime.ts";

/** The share of its budget that a run is first tried with, once its program is known to run away. */
const TRIAL_SHARE = 0.02;
/** How often a program may use up a whole budget outside any one loop, before it is believed. */
const MAX_LOOPLESS = 2;

export interface Tried<R> {
  readonly run: R;
  /** Set if it used up its steps, its time or its memory. `loop` is the one that most of its passes went in. */
  readonly spent?: { readonly loop: Location | undefined } | undefined;
}

/**
 * Keeps one program's endless loop from costing a whole budget in every run, without taking any budget from a run
 * that would end. After a runaway, each run is tried briefly first. One that ends needs no more. One that is caught in
 * a loop already seen not to end is left unsettled. Any other is run again in full.
 */
export class Runaways {
  readonly #seen: { readonly where: string; readonly fault: Fault }[] = [];

  async run<R extends { readonly ending: Ending }>(
    { effort = 1, interactive, edit }: RunOptions,
    attempt: (share: number) => Promise<Tried<R>>,
  ): Promise<R> {
    // One edit's endless loop says nothing of another's.
    if (edit !== undefined) return (await attempt(1)).run;
    const placeOf = (loop: Location | undefined): string => `${effort} ${loop?.file}:${loop?.line}`;
    if (this.#seen.length > 0 && !interactive) {
      const { run, spent } = await attempt(TRIAL_SHARE);
      if (!spent || (run.ending.kind === "fault" && run.ending.fault.kind === "memory")) return run;
      const [known, ...again] = this.#seen.filter(({ where }) => where === placeOf(spent.loop));
      if (known && (spent.loop || again.length + 1 >= MAX_LOOPLESS))
        return { ...run, ending: { kind: "fault", fault: { ...known.fault, unsettled: true } } };
    }
    const { run, spent } = await attempt(1);
    if (spent && run.ending.kind === "fault") this.#seen.push({ where: placeOf(spent.loop), fault: run.ending.fault });
    return run;
  }
}
