import { once } from "../../common/once.ts";
import { text } from "../../common/text.ts";
import type { Edit, Mutator } from "../../runtime/edits/edit.ts";
import { unbuilt, wasStoppedByTheClock } from "../../runtime/faults.ts";
import {
  type Ending,
  type Fault,
  type Host,
  type Linker,
  NO_EDIT,
  type OpenWorkspace,
  type Program,
  type Run,
  type RunOptions,
  type Unit,
  type Workspace,
} from "../../runtime/runtime.ts";
import { BuildPlan } from "./build-plan.ts";
import { Observer } from "./observer.ts";
import { type Built, Variant } from "./variant.ts";

/** How many messages to the host take as long as starting a run. */
const MESSAGES_A_RUN = 40;
const CHARACTERS_A_RUN = 400;
const FULL_EFFORT_COST = 1000;
/** Filling the memory or the stack takes long, and may cost a new machine. */
const COSTS_OF_FAULTS: Partial<Record<Fault["kind"], number>> = { memory: 250, recursion: 10 };
const REFUSED = unbuilt({ kind: "build", message: text("El cambio no compila.", "The edit does not compile.") });

/** What is different about the runs that are made for now. */
export interface EditedRuns {
  /** The most that any run may have. */
  readonly effort: number;
  /** What a run's own steps cost, where they are known to be many. */
  readonly weight?: number;
  /** Without one, the program's lines and its text are noted. */
  readonly change?: { readonly edit: Edit; readonly variant: Variant };
  /** The program that is run where `change` does not reach. The default is the student's, as it was handed in. */
  readonly base?: Variant;
}

export interface Observed {
  readonly observer: Observer<Host>;
  readonly ending: Ending;
  readonly units: readonly Unit[];
}

interface Build {
  readonly plan: () => BuildPlan;
  readonly program: Program;
}

/**
 * Gives a lab a workspace whose programs can later be run with their code edited, or watched line by line, while the
 * lab's checks stay as they are. Until an experiment begins, it only passes runs on.
 */
export class EditableWorkspace {
  readonly workspace: Workspace;
  /** The work done by experiments so far, in runs. It is counted and never timed, so a search can be repeated. */
  cost = 0;
  readonly #real: OpenWorkspace;
  readonly #mostEffort: number;
  readonly #builds: Build[] = [];
  #mutator: Mutator | undefined;
  #current: (EditedRuns & { readonly runs: Observed[] }) | undefined;

  /** `mostEffort` holds for the runs that are passed on. */
  constructor(real: OpenWorkspace, mostEffort = Infinity) {
    this.#mostEffort = mostEffort;
    this.#real = real;
    this.workspace = { ...real, build: (main, linker) => this.#build(main, linker) };
  }

  /** Does `task` with every program changed as `experiment` says. One at a time. */
  async during<Result>(
    mutator: Mutator,
    experiment: EditedRuns,
    task: () => Promise<Result>,
  ): Promise<{ result: Result; runs: Observed[] }> {
    const runs: Observed[] = [];
    this.#mutator = mutator;
    this.#current = { ...experiment, runs };
    try {
      return { result: await task(), runs };
    } finally {
      this.#current = undefined;
    }
  }

  async #build(main: Unit, linker: Linker | undefined): Promise<Program> {
    const plan = once(() => new BuildPlan(main, linker, this.#mutator as Mutator));
    // Checks that are listed again ask for the same programs again.
    const known = this.#current && this.#builds.find((build) => build.plan().key === plan().key);
    const build = known ?? { plan, program: await this.#real.build(main, linker) };
    if (!known) this.#builds.push(build);
    return { fault: build.program.fault, run: (makeHost, options) => this.#run(build, makeHost, options) };
  }

  async #run<H extends Host>({ plan, program }: Build, makeHost: () => H, options: RunOptions = {}): Promise<Run<H>> {
    const current = this.#current;
    if (!current) return program.run(makeHost, { ...options, effort: Math.min(options.effort ?? 1, this.#mostEffort) });
    const mutator = this.#mutator as Mutator;
    const { change, base = this.#asHandedIn(mutator) } = current;
    const { units } = plan();
    const isTried = change && units.some((unit) => unit.isStudents && unit.path === change.edit.unit.path);
    const isMended = base.changes(units);
    if (change && !isTried && !isMended) return program.run(makeHost, options);

    const variant = isTried ? change.variant.running(change.edit) : base;
    const buildsBefore = variant.builds;
    const needsBuild = !program.fault && (isTried || isMended || mutator.probed);
    const built = needsBuild ? await variant.build(plan()) : undefined;
    if (isTried || isMended) this.cost += (variant.builds - buildsBefore) * mutator.buildCost;
    const edit = isTried ? variant.numberOf(change.edit) : NO_EDIT;
    const chosen = (edit && built?.program) || (needsBuild && (isTried || isMended) ? REFUSED : program);
    const effort = Math.min(current.effort, options.effort ?? 1);
    const run = await chosen.run(() => new Observer(makeHost(), !change, built?.relocate), {
      ...options,
      effort,
      edit: edit ?? 0,
    });
    if (chosen !== REFUSED) this.cost += costOf(run, effort, current.weight);
    const ending = built ? relocated(run.ending, built) : run.ending;
    current.runs.push({ observer: run.host, ending, units });
    return { ...run, ending, host: run.host.inner };
  }

  readonly #asHandedIn = once((mutator: Mutator) => new Variant([], this.#real, mutator));
}

function relocated(ending: Ending, { relocate }: Built): Ending {
  if (ending.kind !== "fault" || !ending.fault.location) return ending;
  return { ...ending, fault: { ...ending.fault, location: relocate(ending.fault.location) } };
}

function costOf({ host, ending }: Run<Observer<Host>>, effort: number, weight = 0): number {
  if (ending.kind === "fault" && wasStoppedByTheClock(ending.fault)) return FULL_EFFORT_COST;
  const fault = ending.kind === "fault" ? ending.fault.kind : undefined;
  const steps = fault === "runaway" ? effort * FULL_EFFORT_COST : weight;
  const printed = host.events.reduce((total, event) => total + (event.kind === "print" ? event.text.length : 0), 0);
  return (
    1 +
    host.events.length / MESSAGES_A_RUN +
    printed / CHARACTERS_A_RUN +
    steps +
    ((fault && COSTS_OF_FAULTS[fault]) ?? 0)
  );
}
