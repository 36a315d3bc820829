import { type Finding, once, Random, type Unit } from "pilas-grade";
import type { Assembly } from "../linking/assembly.ts";
import type { Representation } from "../linking/roles.ts";
import { ROWS } from "../model/rules.ts";
import { type Failure, StackBench } from "./bench.ts";
import { FULL_WELL, fillAndDrain, NAMED_CASES, randomSequence } from "./cases.ts";
import { explainFailure } from "./explain.ts";

export const CAPACITY: Readonly<Record<Representation, number>> = { vector: ROWS, puntero: 1000 };
const RANDOM_SEQUENCES = 2;

/** Whether one of the student's units behaves as a stack. Each part is run once, however many checks ask. */
export class Conformance {
  readonly bench: StackBench;
  readonly #assembly: Assembly;
  readonly #representation: Representation;
  readonly #seed: number;

  constructor(assembly: Assembly, representation: Representation, unit: Unit, seed: number) {
    this.bench = new StackBench(assembly, unit);
    this.#assembly = assembly;
    this.#representation = representation;
    this.#seed = seed;
  }

  /** What is wrong in a named case, or in "capacidad" or "azar". */
  readonly finding = once(async (part: string): Promise<Finding | undefined> => {
    const problem = await this.#loadProblem();
    if (problem) return problem;
    const failure = await this.#failure(part);
    return failure && explainFailure(this.bench, this.#assembly.kit, failure);
  });

  /** The first thing wrong that a game could meet. */
  readonly flaw = once(async (): Promise<Finding | undefined> => {
    for (const part of [...NAMED_CASES.map(({ name }) => name), "azar"]) {
      const finding = await this.finding(part);
      if (finding) return finding;
    }
    return (await this.#wellFailure()) && this.finding("capacidad");
  });

  readonly #loadProblem = once(() => this.bench.loadProblem());
  readonly #wellFailure = once(() => this.bench.test(FULL_WELL));

  async #failure(part: string): Promise<Failure | undefined> {
    const named = NAMED_CASES.find(({ name }) => name === part);
    if (named) return this.bench.test(named.operations);
    if (part === "capacidad") return (await this.#capacityFailure()) ?? this.#wellFailure();
    const random = new Random(this.#seed, this.#representation);
    for (let count = 0; count < RANDOM_SEQUENCES; count++) {
      const failure = await this.bench.test(randomSequence(random));
      if (failure) return failure;
    }
    return undefined;
  }

  /** Halves its way to the lowest height that fails. */
  async #capacityFailure(): Promise<Failure | undefined> {
    let fails = CAPACITY[this.#representation];
    let failure = await this.bench.test(fillAndDrain(fails));
    for (let holds = 0; failure && fails - holds > 1; ) {
      const height = Math.floor((holds + fails) / 2);
      const lower = await this.bench.test(fillAndDrain(height));
      if (lower) [failure, fails] = [lower, height];
      else holds = height;
    }
    return failure;
  }
}
