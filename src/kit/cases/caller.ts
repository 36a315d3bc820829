import { text } from "../../common/text.ts";
import type { Finding, Retry } from "../../grading/lab.ts";
import {
  type Driver,
  MEASURE,
  outputsOf,
  type Routine,
  routineOf,
  type Step,
  type Value,
} from "../../languages/routines.ts";
import {
  type Call,
  type Ending,
  type Host,
  type Location,
  type Run,
  type RunOptions,
  STOP,
  type Stop,
  type Unit,
} from "../../languages/runtime.ts";
import { faultFinding } from "../findings.ts";
import { DEFAULT_TOLERANCE, matches, type Sequence, significant } from "./results.ts";

const MAX_STRAY_READS = 50;
const MAX_STRAY_CALLS = 100_000;

/** What one call gave. Nothing stands for a call that was forgiven. */
export type Reply = { readonly outputs: readonly Value[]; readonly blocks: number } | undefined;

/** A sequence that a student's routines got wrong. */
export interface Failure {
  /** Up to the call that showed it. */
  readonly steps: Sequence;
  /** The sequences that came before it in the same run. */
  readonly earlier: readonly Sequence[];
  /** Which of the last call's outputs is wrong, and what it is. */
  readonly wrong?: { readonly output: number; readonly actual: Value } | undefined;
  /** Set instead of `wrong` when the call did not come back. */
  readonly problem?: Finding | undefined;
  /** It was stopped, and trying again is costly. */
  readonly isLimit: boolean;
  readonly rangeError: Location | undefined;
}

/** Gives a driver its sequences one at a time, and keeps the replies. */
class Orders implements Host {
  readonly replies: Reply[][] = [];
  readonly #next: () => string | undefined;
  readonly #read: (call: Call) => Reply | Stop;
  #isAwaited = false;
  #strayReads = 0;

  constructor(next: (number: number) => string | undefined, read: (call: Call, replies: Reply[][]) => Reply | Stop) {
    this.#next = () => next(this.replies.length);
    this.#read = (call) => read(call, this.replies);
  }

  call(call: Call): Stop | undefined {
    this.#isAwaited = call.name === "Next";
    if (call.name !== "Gave" && call.name !== "Refused") return undefined;
    const reply = call.name === "Gave" ? this.#read(call) : undefined;
    if (reply === STOP) return STOP;
    this.replies.at(-1)?.push(reply);
    return undefined;
  }

  read(): string | Stop {
    // A routine that reads gets Enter, but not for ever.
    if (!this.#isAwaited) return ++this.#strayReads < MAX_STRAY_READS ? "" : STOP;
    this.#isAwaited = false;
    this.#strayReads = 0;
    const orders = this.#next();
    if (orders !== undefined) this.replies.push([]);
    return orders ?? STOP;
  }

  get isStuckReading(): boolean {
    return this.#strayReads >= MAX_STRAY_READS;
  }
}

/** Makes calls to the routines of one file. */
export class Caller {
  readonly unit: Unit;
  readonly routines: readonly Routine[];
  readonly #driver: Driver;
  readonly #tolerance: number;

  constructor(driver: Driver, unit: Unit, routines: readonly Routine[], tolerance = DEFAULT_TOLERANCE) {
    this.#driver = driver;
    this.unit = unit;
    this.routines = routines;
    this.#tolerance = tolerance;
  }

  /** The replies to each sequence, as far as the run got. With `forgives`, a call that crashes does not end it. */
  async replies(
    sequences: readonly (readonly Step[])[],
    options: RunOptions & { readonly forgives?: boolean } = {},
  ): Promise<{ replies: Reply[][]; ending: Ending }> {
    const { host, ending } = await this.#run(sequences, options, () => true);
    return { replies: host.replies, ending };
  }

  /** The first call that does not give what is expected. */
  async test(sequences: readonly Sequence[], options: RunOptions = {}): Promise<Failure | undefined> {
    let wrong: Failure["wrong"];
    const run = await this.#run(sequences, options, (step, outputs) => {
      const described = outputsOf(routineOf(step, this.routines));
      const output = step.gives.findIndex(
        (value, at) =>
          !step.ignores?.includes(at) && !matches(value, outputs[at] ?? null, described[at]?.type, this.#tolerance),
      );
      wrong = output < 0 ? undefined : { output, actual: outputs[output] ?? null };
      return output < 0;
    });
    const { host, ending, rangeError } = run;
    const isCutShort = ending.kind !== "stopped" || host.isStuckReading;
    if (!isCutShort && !wrong) return undefined;
    const reached = host.replies.length - 1;
    const steps = sequences[reached]?.slice(0, (host.replies[reached]?.length ?? 0) + 1) ?? [];
    const isLimit = ending.kind === "fault" && ending.fault.kind !== "crash";
    const found = isCutShort ? { problem: loadOrCallProblem(ending, this.unit, steps.at(-1)) } : { wrong };
    return { steps, earlier: sequences.slice(0, Math.max(0, reached)), ...found, isLimit, rangeError };
  }

  /** A way to try a few sequences again, for the search for a bug. */
  retry(sequences: readonly Sequence[], options: RunOptions = {}): Retry {
    return async () => (await this.test(sequences, options)) === undefined;
  }

  #run<S extends Step>(
    sequences: readonly (readonly S[])[],
    { forgives = false, ...options }: RunOptions & { readonly forgives?: boolean },
    accepts: (step: S, outputs: readonly Value[]) => boolean,
  ): Promise<Run<Orders>> {
    const next = (number: number): string | undefined =>
      sequences[number] && this.#driver.encode(sequences[number], forgives);
    const read = ({ args: [said = "", blocks] }: Call, replies: Reply[][]): Reply | Stop => {
      const step = sequences[replies.length - 1]?.[replies.at(-1)?.length ?? 0];
      if (!step) return STOP;
      const given = this.#driver.decode(step, said);
      const outputs = step === MEASURE ? given : significant(given, step, routineOf(step, this.routines));
      return accepts(step, outputs) ? { outputs, blocks: Number(blocks ?? 0) } : STOP;
    };
    return this.#driver.program.run(() => new Orders(next, read), { callsPerAnswer: MAX_STRAY_CALLS, ...options });
  }
}

function loadOrCallProblem(ending: Ending, unit: Unit, step: Step | undefined): Finding {
  if (ending.kind === "fault") {
    const subject = step && ending.fault.kind !== "unwritten" ? `${unit.path}:${step.routine}` : unit.path;
    return faultFinding(ending.fault, subject);
  }
  const who = step ? text(step.routine, step.routine) : text("La unidad", "The unit");
  return {
    message: text(
      `${who.es} termina el programa, o se queda pidiendo datos.`,
      `${who.en} ends the program, or keeps asking for input.`,
    ),
    hint: text(
      "Una rutina trabaja con sus parámetros y vuelve: no lee del teclado ni termina el programa.",
      "A routine works on its parameters and comes back: it does not read the keyboard or end the program.",
    ),
    location: ending.kind === "finished" ? ending.location : undefined,
  };
}
