import {
  type Caller,
  type Expectation,
  explainSequence,
  type Failure,
  type Finding,
  fail,
  type Outcome,
  once,
  pass,
  Random,
  type RunOptions,
  type Sequence,
  type Unit,
  type Value,
} from "pilas-grade";
import { missingExport } from "../linking/exports.ts";
import { OPERATIONS, type Representation } from "../linking/roles.ts";
import { ROWS } from "../model/rules.ts";
import { FULL_WELL, fillAndDrain, NAMED_CASES, randomSequence } from "./cases.ts";
import { guessMistake } from "./hints.ts";
import { create, expectationsOf, type Operation, push, shorterThan, top } from "./operations.ts";
import { valueSets } from "./signatures.ts";

export const CAPACITY: Readonly<Record<Representation, number>> = { vector: ROWS, puntero: 1000 };
const RANDOM_SEQUENCES = 2;
const PARTS = [...NAMED_CASES.map(({ name }) => name), "azar", "capacidad"];
// Every other part relies on what these two test.
const BASIC_PARTS = ["vacia", "cima"];
// A few operations on a small stack need few steps, so an endless loop in one is cut short.
const SHORT_SEQUENCE = 500;
const LITTLE_EFFORT: RunOptions = { effort: 0.02 };

type StackCall = Expectation & { readonly operation: Operation };

// The fixed cases are long, and the same for nearly every submission.
const KNOWN_CALLS = new WeakMap<readonly Operation[], Map<string, Sequence>>();
const filling = once(fillAndDrain);

interface Explained {
  readonly outcome: Outcome;
  /** Whether it also explains the failure of a later part. */
  covers(later: Failure): boolean;
}

const operationsIn = (steps: Sequence): Operation[] =>
  (steps as readonly StackCall[]).map(({ operation }) => operation);
const effortFor = ({ length }: readonly unknown[]): RunOptions => (length < SHORT_SEQUENCE ? LITTLE_EFFORT : {});

/** Whether one of the student's units behaves as a stack. Each part is run once, however many checks ask. */
export class Conformance {
  readonly unit: Unit;
  readonly caller: Promise<Caller>;
  readonly #representation: Representation;
  readonly #seed: number;

  constructor(unit: Unit, caller: Promise<Caller>, representation: Representation, seed: number) {
    this.unit = unit;
    this.caller = caller;
    this.#representation = representation;
    this.#seed = seed;
  }

  /** How a named case goes, or "capacidad" or "azar". */
  async outcome(part: string): Promise<Outcome> {
    const problem = await this.#loadProblem();
    if (problem) return fail(problem);
    const { operations } = NAMED_CASES.find(({ name }) => name === part) ?? {};
    const retry = operations && (await this.caller).retry([await this.calls(operations)], LITTLE_EFFORT);
    return (await this.#explained(part))?.outcome ?? pass(undefined, retry);
  }

  /** The first thing wrong that a game could meet. */
  readonly flaw = once(async (): Promise<Finding | undefined> => {
    for (const part of PARTS.slice(0, -1)) {
      const { finding } = await this.outcome(part);
      if (finding) return finding;
    }
    return (await this.#wellFailure()) && (await this.outcome("capacidad")).finding;
  });

  /** The operations that the handout specifies, as calls with what the model says that they give. */
  async calls(operations: readonly Operation[]): Promise<Sequence> {
    const [caller, values] = [await this.caller, await this.#values()];
    const key = JSON.stringify([caller.sources.workspace.language, values]);
    const known = KNOWN_CALLS.get(operations) ?? new Map<string, Sequence>();
    KNOWN_CALLS.set(operations, known);
    if (!known.has(key)) known.set(key, callsOf(operations, caller, values));
    return known.get(key) as Sequence;
  }

  readonly #values = once(async (): Promise<readonly Value[]> => {
    const caller = await this.caller;
    const sets = caller.routines.flatMap(({ name, result }) =>
      name === "CIMA_PILA" && result ? valueSets(result) : [],
    );
    const holdsEach = [0, 1, 2, 3, 4].flatMap((value) => [create(), push(value), top()]);
    for (const set of sets.length > 1 ? sets : [])
      if (!(await caller.test([callsOf(holdsEach, caller, set)], LITTLE_EFFORT))) return set;
    return sets[0] ?? [];
  });

  /** The game will call every operation, so all of a unit fails for one that cannot be called. */
  readonly #loadProblem = once(async (): Promise<Finding | undefined> => {
    const caller = await this.caller;
    const [obstacle] = caller.obstacles.values();
    return (await caller.loadProblem()) ?? missingExport(caller, OPERATIONS) ?? obstacle;
  });

  readonly #wellFailure = once(() => this.#test(FULL_WELL));

  async #test(operations: readonly Operation[]): Promise<Failure | undefined> {
    return (await this.caller).test([await this.calls(operations)], effortFor(operations));
  }

  /** The parts always run in one order, so that one asked for alone goes as it does among the others. */
  readonly #explained = once(async (part: string): Promise<Explained | undefined> => {
    const earlier: (Explained | undefined)[] = [];
    for (const name of PARTS.slice(0, PARTS.indexOf(part))) earlier.push(await this.#explained(name));
    const found = await this.#failure(part);
    if (!found) return undefined;
    const known = earlier.find((explained) => explained?.covers(found));
    if (known) return known;
    const failure = part === "capacidad" ? await this.#lowestFailure(found) : found;
    const [caller, values] = [await this.caller, await this.#values()];
    const { finding, retry } = await explainSequence(caller, failure, {
      *cuts(steps) {
        for (const operations of shorterThan(operationsIn(steps))) yield callsOf(operations, caller, values);
      },
      guess: (steps) => guessMistake(operationsIn(steps)),
      options: effortFor(failure.steps),
    });
    return {
      outcome: fail(finding, retry),
      covers: (later) => BASIC_PARTS.includes(part) || (found.isLimit && later.isLimit),
    };
  });

  async #failure(part: string): Promise<Failure | undefined> {
    const named = NAMED_CASES.find(({ name }) => name === part);
    if (named) return this.#test(named.operations);
    if (part === "capacidad") return (await this.#test(filling(CAPACITY[this.#representation]))) ?? this.#wellFailure();
    const random = new Random(this.#seed, this.#representation);
    for (let count = 0; count < RANDOM_SEQUENCES; count++) {
      const failure = await this.#test(randomSequence(random));
      if (failure) return failure;
    }
    return undefined;
  }

  /** Halves its way to the lowest height that fails. */
  async #lowestFailure(found: Failure): Promise<Failure> {
    let fails = CAPACITY[this.#representation];
    let failure = found;
    for (let holds = 0; fails - holds > 1; ) {
      const height = Math.floor((holds + fails) / 2);
      const lower = await this.#test(fillAndDrain(height));
      if (lower) [failure, fails] = [lower, height];
      else holds = height;
    }
    return failure;
  }
}

function callsOf(operations: readonly Operation[], { routines }: Caller, values: readonly Value[]): StackCall[] {
  const returnsStack = routines[0]?.result !== undefined;
  return expectationsOf(operations).map(({ operation, result }) => {
    const { kind: routine, stack, value } = operation;
    if (routine === "CREAR_PILA" && returnsStack) return { routine, args: [], into: stack, gives: [], operation };
    const args = routine === "INSERTAR_PILA" ? [stack, values[value] ?? 0] : [stack];
    const gives = result === undefined ? [] : [typeof result === "number" ? (values[result] ?? 0) : result];
    return { routine, args, gives, isLook: result !== undefined, operation };
  });
}
