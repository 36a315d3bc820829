import { isLimit, outOfMemory, runaway, tooDeep } from "../faults.ts";
import type { Ending, Fault, Host, Location, Program, Run, RunOptions } from "../runtime.ts";
import { Attempt, type Budget } from "./attempt.ts";
import { finishesWithin, threadTime } from "./clock.ts";
import { thrownFault } from "./explain.ts";
import type { LinkedModule } from "./link.ts";
import { locate } from "./locate.ts";
import { Machine, type Thrown } from "./machine.ts";
import type { Snapshot } from "./snapshots.ts";

const FULL_BUDGET: Budget = { ticks: 1200, cpuMilliseconds: 1400 };
// Once a program has run away it is known to be wrong, and its other runs must not add up to minutes.
const SPENT_BUDGET: Budget = { ticks: 12, cpuMilliseconds: 30 };
const INTERACTIVE_BUDGET: Budget = { ticks: 12_000, cpuMilliseconds: 5000 };
// However little effort a run asks for, the clock leaves room for a slow machine and for memory to fill.
const MIN_CPU_MILLISECONDS = 500;
// A loop with fewer passes is only the program's main one, and the time went on something inside it.
const PASSES_OF_A_SUSPECT = 100;
const WALL_CLOCK_FACTORS = [2.5, 6, 24, 96, 384];

export class TypeScriptProgram implements Program {
  readonly fault = undefined;
  readonly #modules: readonly LinkedModule[];
  readonly #loaded = new WeakMap<Machine, Snapshot | Thrown>();
  /** The limit that the program met with a full budget. A run cut short after that could only name it worse. */
  #firstLimit: Fault | undefined;

  constructor(modules: readonly LinkedModule[]) {
    this.#modules = modules;
  }

  async run<H extends Host>(makeHost: () => H, options: RunOptions = {}): Promise<Run<H>> {
    for (const factor of WALL_CLOCK_FACTORS) {
      const host = makeHost();
      const ending = this.#try(await Machine.get(), host, options, factor);
      if (!ending) continue;
      if (ending.kind !== "fault" || !isLimit(ending.fault)) return { host, ending, randomized: true };
      this.#firstLimit ??= ending.fault;
      return { host, ending: { kind: "fault", fault: this.#firstLimit }, randomized: true };
    }
    throw new Error("the machine is too busy to run the program");
  }

  /** Gives nothing if the wall clock stopped a program that had not had its share of the CPU. */
  #try(machine: Machine, host: Host, options: RunOptions, wallClockFactor: number): Ending | undefined {
    const snapshot = this.#load(machine);
    if ("message" in snapshot) return { kind: "fault", fault: this.#explain(snapshot) };
    const { seed = 0, files = {}, interactive } = options;
    const budget = this.#budgetFor(options);
    const attempt = new Attempt(host, options, budget, (stack) => locate(this.#modules, stack));
    const settings = { seed, files, locate: options.locate, prints: host.print !== undefined };
    const started = { wall: performance.now(), cpu: threadTime() };
    let thrown: Thrown | undefined;
    const task = (): void => {
      thrown = machine.run(snapshot, settings, attempt, () => attempt.isOver || machine.outOfMemory);
    };

    try {
      if (interactive) task();
      else if (!finishesWithin(budget.cpuMilliseconds * wallClockFactor, task)) {
        machine.discard();
        if (attempt.hostError) throw attempt.hostError;
        if (attempt.conversation.ending) return attempt.conversation.ending;
        const cpuShare = started.cpu && ((threadTime() ?? 0) - started.cpu) / (performance.now() - started.wall);
        // With no CPU clock, the first timeout never counts and later ones are taken at face value.
        const share = cpuShare ?? (wallClockFactor === WALL_CLOCK_FACTORS[0] ? 0 : 1);
        const hadItsTime = attempt.millisecondsSinceAnswer * share >= budget.cpuMilliseconds;
        return hadItsTime ? { kind: "fault", fault: runaway(undefined) } : undefined;
      }
    } catch (error) {
      machine.discard();
      if (error instanceof RangeError) return { kind: "fault", fault: tooDeep(undefined) };
      if (!machine.outOfMemory) throw error;
    }
    if (machine.outOfMemory) machine.discard();
    return this.#endingOf(attempt, machine, thrown);
  }

  #budgetFor({ interactive, effort = 1 }: RunOptions): Budget {
    if (interactive) return INTERACTIVE_BUDGET;
    const ticks = FULL_BUDGET.ticks * effort;
    if (this.#firstLimit) return { ...SPENT_BUDGET, ticks: Math.min(ticks, SPENT_BUDGET.ticks * Math.max(1, effort)) };
    return {
      ticks,
      cpuMilliseconds: Math.max(MIN_CPU_MILLISECONDS, FULL_BUDGET.cpuMilliseconds * Math.min(1, effort)),
    };
  }

  /** The host's own flags decide, since the program can swallow any error. */
  #endingOf(attempt: Attempt, machine: Machine, thrown: Thrown | undefined): Ending {
    if (attempt.hostError) throw attempt.hostError;
    const { ending } = attempt.conversation;
    const madeEndlessCalls = ending?.kind === "fault" && !ending.fault.location;
    if (ending && !madeEndlessCalls) return ending;
    if (machine.outOfMemory) return { kind: "fault", fault: outOfMemory(this.#locateLimit(machine, thrown)) };
    if (attempt.isSpent || madeEndlessCalls)
      return { kind: "fault", fault: runaway(this.#locateLimit(machine, thrown)) };
    return thrown ? { kind: "fault", fault: this.#explain(thrown) } : { kind: "finished" };
  }

  #locateLimit(machine: Machine, thrown: Thrown | undefined): Location | undefined {
    const loop = machine.busiestLoop();
    const file = loop && this.#modules[loop.module]?.module.path;
    const interrupted = locate(this.#modules, thrown?.stack ?? "");
    return file && (loop.passes >= PASSES_OF_A_SUSPECT || !interrupted) ? { file, line: loop.line } : interrupted;
  }

  #explain({ name, message, stack }: Thrown): Fault {
    const isMemory = name === "InternalError" && /out of memory|string too long/.test(message);
    if (isMemory) return outOfMemory(locate(this.#modules, stack));
    return thrownFault(name, message, locate(this.#modules, stack));
  }

  #load(machine: Machine): Snapshot | Thrown {
    const loaded =
      this.#loaded.get(machine) ??
      machine.load(
        this.#modules.map(({ module, script, links }) => ({
          code: script.code,
          description: { path: module.path, isStudents: module.isStudents, links },
        })),
      );
    this.#loaded.set(machine, loaded);
    return loaded;
  }
}
