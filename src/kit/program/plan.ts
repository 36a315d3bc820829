import { text } from "../../common/text.ts";
import { fileOf, referenceUnit } from "../cases/reference.ts";
import type { Answers, Doubtable } from "../doubts.ts";
import { GENERATED, type Place, type Plan, type Planned, type PlannedCheck, type Solution } from "../part.ts";
import type { Comparison } from "./compare.ts";
import { linesOf } from "./transcript.ts";

const MAX_TITLE = 40;
const STARTS_BELOW_ZERO = /(?::=|\b(?:let|var) \w+ ?=)[ (]*-(\d+)/g;
const ROUNDS = /\bround\s*\(|\.toFixed\(0?\)|:\s*\d+\s*:\s*0\b/i;

export interface Input {
  readonly text: string;
  readonly name?: string | undefined;
  readonly hidden?: boolean | undefined;
}

export interface ProgramSpec {
  readonly files: readonly string[];
  readonly compare?: Comparison;
  readonly inputs: readonly Input[];
  readonly generate?: boolean;
  readonly tolerance?: number;
  readonly answers?: Answers;
}

export interface ProgramPlan extends Plan {
  readonly tolerance?: number | undefined;
  readonly answers?: Answers | undefined;
  readonly kind: "program";
  readonly compare: Comparison;
  /** The reference rounds to whole numbers, perhaps only to print them. */
  readonly rounds?: boolean;
  /** The numbers up to 0 that the reference starts its variables at. */
  readonly starts?: readonly number[];
}

/** What the reference did with one input. A written input's check has its own first, and then smaller ones. */
export interface Printout extends Doubtable {
  readonly input: readonly string[];
  /** All that it printed. */
  readonly printed: string;
  /** What it printed before each read and before its end, without the prompts. */
  readonly results: readonly string[];
  /** It ended by itself, and did not go on asking. */
  readonly ends: boolean;
  /** What finding its results takes. A copy recorded by version 1.1.0 has none, and compares in another way. */
  readonly detail?: {
    /** Like `results`, with the prompts. */
    readonly turns: readonly string[];
    /** For each read, a number for its place in the source, and one for the variable that it goes to. */
    readonly sites: readonly number[];
    readonly fields: readonly number[];
    /** The source's texts and numbers that it printed. */
    readonly wording: readonly string[];
  };
}

export function planProgram(part: ProgramSpec, place: Place, solution: Solution): Planned<ProgramPlan, Printout> {
  const { files, compare = "results", generate = true, tolerance, answers } = part;
  const unit = referenceUnit(solution, files, place);
  const inputs = part.inputs.length > 0 || generate ? part.inputs : [{ text: "" }];
  const written = inputs.map(({ text: typed, name, hidden }, at): PlannedCheck => {
    const shown = linesOf(typed).join(" ⏎ ");
    const isShown = shown !== "" && shown.length <= MAX_TITLE && !hidden;
    const title = isShown
      ? text(`Con la entrada ${shown}`, `With the input ${shown}`)
      : text(`Caso ${name ?? at + 1}`, `Case ${name ?? at + 1}`);
    return { name: name ?? `caso-${at + 1}`, title, weight: 1, isHidden: hidden };
  });
  const title = text("Da los resultados correctos con muchas entradas", "It gives the right results for many inputs");
  const checks = generate ? [...written, { name: GENERATED, title, weight: Math.max(1, written.length) }] : written;
  const plan: ProgramPlan = {
    kind: "program",
    file: fileOf(unit),
    compare,
    checks,
    tolerance,
    answers,
    rounds: ROUNDS.test(unit.text),
    starts: [0, ...new Set(Array.from(unit.text.matchAll(STARTS_BELOW_ZERO), ([, digits]) => -Number(digits)))],
  };
  return {
    plan,
    unit,
    routines: [],
    unknownArguments: [],
    record: async (seed, remarks) =>
      (await import("./record.ts")).recordProgram(
        { plan, inputs: inputs.map((one) => linesOf(one.text)), place, solution, unit },
        seed,
        remarks,
      ),
  };
}
