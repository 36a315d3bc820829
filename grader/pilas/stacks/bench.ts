import {
  type Finding,
  type Location,
  once,
  type Program,
  type Run,
  type RunOptions,
  text,
  type Unit,
} from "pilas-grade";
import { driverProblem, missingExport } from "../faults.ts";
import type { Assembly } from "../linking/assembly.ts";
import { DriverHost } from "../linking/driver.ts";
import type { ValueSet } from "../linking/kit.ts";
import { exportsName, OPERATIONS } from "../linking/roles.ts";
import { create, expectationsOf, type Operation, orderOf, push, top } from "./operations.ts";

const ORDERS_A_LINE = 40;
// A few operations on a small stack need few steps, so an endless loop in one is cut short.
const SHORT_SEQUENCE = 500;
const LITTLE_EFFORT = 0.02;

/** A sequence that the unit got wrong. */
export interface Failure {
  /** Up to the operation that showed it, where that is known. */
  readonly operations: readonly Operation[];
  readonly wrong: { readonly expected: string; readonly actual: string } | undefined;
  /** Set instead of `wrong` when the unit crashed or could not be run. */
  readonly problem: Finding | undefined;
  readonly isLimit: boolean;
  readonly rangeError: Location | undefined;
}

/** Runs sequences of operations on one of the student's stack units, and compares them with the model. */
export class StackBench {
  readonly unit: Unit;
  readonly #assembly: Assembly;
  readonly #program = once((): Promise<Program> => this.#assembly.stackDriver(this.unit));

  constructor(assembly: Assembly, unit: Unit) {
    this.#assembly = assembly;
    this.unit = unit;
  }

  /** The first set of values that the unit can hold. */
  readonly values = once(async (): Promise<ValueSet> => {
    const sets = this.#assembly.kit.valueSets(this.unit);
    const holdsEach = [0, 1, 2, 3, 4].flatMap((value) => [create(), push(value), top()]);
    for (const set of sets.length > 1 ? sets : []) if (!(await this.#compare(holdsEach, set, {}))) return set;
    return sets[0] as ValueSet;
  });

  /** Why no operation at all can be run. */
  async loadProblem(): Promise<Finding | undefined> {
    const problem = driverProblem(await this.run([]), this.unit);
    const missing = OPERATIONS.find((name) => !exportsName(this.unit, name));
    const { fault } = await this.#program();
    if (missing && fault && (fault.routine || !fault.location)) return missingExport(this.unit, missing);
    const header = this.#assembly.kit.headers?.[fault?.routine?.toUpperCase() ?? ""];
    return problem && header ? { ...problem, hint: text(`Debe ser: ${header}`, `It must be: ${header}`) } : problem;
  }

  async test(operations: readonly Operation[], options: RunOptions = {}): Promise<Failure | undefined> {
    return this.#compare(operations, await this.values(), options);
  }

  async run(orders: readonly string[], options: RunOptions = {}, values?: ValueSet): Promise<Run<DriverHost>> {
    const lines = Array.from({ length: Math.ceil(orders.length / ORDERS_A_LINE) }, (_, line) =>
      orders.slice(line * ORDERS_A_LINE, (line + 1) * ORDERS_A_LINE).join(""),
    );
    const { name } = values ?? (await this.values());
    const effort = orders.length < SHORT_SEQUENCE ? LITTLE_EFFORT : 1;
    return (await this.#program()).run(() => new DriverHost(lines, name), { effort, ...options });
  }

  async #compare(
    operations: readonly Operation[],
    values: ValueSet,
    options: RunOptions,
  ): Promise<Failure | undefined> {
    const run = await this.run(operations.map(orderOf), options, values);
    const { host, ending, rangeError } = run;
    let observed = 0;
    for (const [at, { result }] of expectationsOf(operations).entries()) {
      const actual = result === undefined ? undefined : host.seen[observed++];
      if (result === undefined || actual === undefined || actual === result) continue;
      const wrong = { expected: result, actual };
      return { operations: operations.slice(0, at + 1), wrong, problem: undefined, isLimit: false, rangeError };
    }
    const problem = driverProblem(run, this.unit);
    if (!problem && host.seen.length === observed) return undefined;
    return {
      operations: operations.slice(0, host.given * ORDERS_A_LINE),
      wrong: undefined,
      problem: problem ?? driverProblem({ ...run, ending: { kind: "finished" } }, this.unit),
      isLimit: ending.kind === "fault" && ending.fault.kind !== "crash",
      rangeError,
    };
  }
}
