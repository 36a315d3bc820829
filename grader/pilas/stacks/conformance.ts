import { type Finding, once, Random, type Unit } from "pilas-grade";
import type { Assembly } from "../linking/assembly.ts";
import type { Representation } from "../linking/roles.ts";
import { ROWS } from "../model/rules.ts";
import { type Failure, StackBench } from "./bench.ts";
import { FULL_WELL, fillAndDrain, NAMED_CASES, randomSequence } from "./cases.ts";
import { explainFailure } from "./explain.ts";

export const CAPACITY: Readonly<Record<Representation, number>> = { vector: ROWS, puntero: 1000 };
const RANDOM_SEQUENCES = 2;
const PARTS = [...NAMED_CASES.map(({ name }) => name), "azar", "capacidad"];
// Every other part relies on what these two test.
const BASIC_PARTS = ["vacia", "cima"];

interface Explained {
  readonly finding: Finding;
  /** Whether it also explains the failure of a later part. */
  covers(later: Failure): boolean;
}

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
  async finding(part: string): Promise<Finding | undefined> {
    return (await this.#loadProblem()) ?? (await this.#explained(part))?.finding;
  }

  /** The first thing wrong that a game could meet. */
  readonly flaw = once(async (): Promise<Finding | undefined> => {
    for (const part of PARTS.slice(0, -1)) {
      const finding = await this.finding(part);
      if (finding) return finding;
    }
    return (await this.#wellFailure()) && this.finding("capacidad");
  });

  readonly #loadProblem = once(() => this.bench.loadProblem());
  readonly #wellFailure = once(() => this.bench.test(FULL_WELL));

  /** The parts always run in one order, so that one asked for alone goes as it does among the others. */
  readonly #explained = once(async (part: string): Promise<Explained | undefined> => {
    const earlier: (Explained | undefined)[] = [];
    for (const name of PARTS.slice(0, PARTS.indexOf(part))) earlier.push(await this.#explained(name));
    const found = await this.#failure(part);
    if (!found) return undefined;
    const known = earlier.find((explained) => explained?.covers(found));
    if (known) return known;
    const failure = part === "capacidad" ? await this.#lowestFailure(found) : found;
    return {
      finding: await explainFailure(this.bench, this.#assembly.kit, failure),
      covers: (later) => BASIC_PARTS.includes(part) || (found.isLimit && later.isLimit),
    };
  });

  async #failure(part: string): Promise<Failure | undefined> {
    const named = NAMED_CASES.find(({ name }) => name === part);
    if (named) return this.bench.test(named.operations);
    if (part === "capacidad")
      return (await this.bench.test(fillAndDrain(CAPACITY[this.#representation]))) ?? this.#wellFailure();
    const random = new Random(this.#seed, this.#representation);
    for (let count = 0; count < RANDOM_SEQUENCES; count++) {
      const failure = await this.bench.test(randomSequence(random));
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
      const lower = await this.bench.test(fillAndDrain(height));
      if (lower) [failure, fails] = [lower, height];
      else holds = height;
    }
    return failure;
  }
}
