import { once } from "../../common/once.ts";
import { remembersRuns } from "../remembered-runs.ts";
import type { Host, Location, Program, Run, RunOptions } from "../runtime.ts";
import type { Builder, Built } from "./builder.ts";
import { Executable } from "./executable.ts";
import { RANGE_ERROR } from "./run-faults.ts";

/**
 * Turbo Pascal does not check ranges, so no verdict may. A run is tried with checks first, which costs a sound program
 * nothing. Only if one trips is the program built and run without them, and what tripped is kept as advice.
 */
export class PascalProgram implements Program {
  readonly fault = undefined;
  readonly rangeErrors: Location[] = [];
  /** The student's files that it has run, with the dialect of each that does not choose its own. */
  dialects: (readonly [string, string])[] = [];
  readonly #builder: Builder;
  readonly #built: Built;
  readonly #executables: Executable[];

  constructor(builder: Builder, built: Built) {
    this.#builder = builder;
    this.#built = built;
    this.#executables = [new Executable(built.executable, built.recipe.linked.units)];
    // Where runs are played back, it may never be needed.
    if (!remembersRuns()) this.#executables[0]?.startEarly();
  }

  noteDialects(): void {
    const { linked, modeOf } = this.#built.recipe;
    const chosen = linked.units.filter(({ isStudents, hasMode }) => isStudents && !hasMode);
    this.dialects = chosen.map((unit) => [unit.path, modeOf(unit)]);
  }

  async run<H extends Host>(makeHost: () => H, options: RunOptions = {}): Promise<Run<H>> {
    this.noteDialects();
    const first = this.#executables[0] as Executable;
    if (!this.#built.recipe.checksRanges) return first.run(makeHost, options);
    if (options.interactive) return (await this.#unchecked()).run(makeHost, options);
    const checked = await first.run(makeHost, options);
    if (checked.ending.kind !== "fault" || !RANGE_ERROR.includes(checked.reason ?? "")) return checked;
    const rangeError = checked.ending.fault.location;
    if (rangeError) this.rangeErrors.push(rangeError);
    return { ...(await (await this.#unchecked()).run(makeHost, options)), rangeError };
  }

  async close(): Promise<void> {
    await Promise.all(this.#executables.map((executable) => executable.close()));
  }

  readonly #unchecked = once(async (): Promise<Executable> => {
    const { recipe } = this.#built;
    const path = await this.#builder.compile({ ...recipe, checksRanges: false });
    if (typeof path !== "string") throw new Error(`a program compiles only with range checks: ${path.message}`);
    const executable = new Executable(path, recipe.linked.units);
    this.#executables.push(executable);
    return executable;
  });
}
