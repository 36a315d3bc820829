// What is stored of a program's part, and all that judging it needs.
import type { Answers, Doubtable } from "../doubts.ts";
import type { Plan } from "../part.ts";
import type { Comparison } from "./compare.ts";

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
