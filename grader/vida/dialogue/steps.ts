import type { Text } from "pilas-grade";
import { type Board, fileOf } from "../model/board.ts";
import type { Rules } from "../model/rules.ts";

export type Question = "menu" | "side" | "percent" | "own" | "x" | "y" | "z" | "turns" | "mode" | "file";

export interface RunStep {
  readonly kind: "run";
  /** Without these, the answer is N. */
  readonly rules?: Rules | undefined;
  readonly turns: number;
  readonly mode: 1 | 2;
  /** Only the cells matter, and not how the mode shows them. */
  readonly isGlance?: boolean;
  /** Only what it leaves behind matters, and not what it draws. */
  readonly isUnseen?: boolean;
}

type Action =
  | { readonly kind: "random"; readonly side: number; readonly percent: number }
  | { readonly kind: "load"; readonly board: Board }
  /** Option 3 on a file that must be refused. `flaw` completes "a file…". */
  | { readonly kind: "refuse"; readonly content: string | undefined; readonly flaw: Text }
  | RunStep
  /** Option 2 with no world. */
  | { readonly kind: "idle" }
  | { readonly kind: "quit" };

/** One visit to the menu. */
export type Step = Action & {
  /** Typed before the good answer to `question`. */
  readonly bad?: { readonly question: Question; readonly answers: readonly string[] } | undefined;
  /** It only provides a world, which the other option could do as well. */
  readonly isSetup?: boolean;
};

/** Steps that depend on no earlier ones. */
export type Case = readonly Step[];

export interface Answer {
  readonly question: Question;
  readonly typed: string;
  readonly isBad: boolean;
}

export const OPTIONS = { random: 1, run: 2, idle: 2, load: 3, refuse: 3, quit: 4 } as const;

export function answersOf(step: Step, index: number): Answer[] {
  return Object.entries({ menu: OPTIONS[step.kind], ...questionsOf(step, index) }).flatMap(([name, good]) => {
    const question = name as Question;
    const bad = step.bad?.question === question ? step.bad.answers : [];
    return [...bad.map((typed) => ({ question, typed, isBad: true })), { question, typed: `${good}`, isBad: false }];
  });
}

export function filesOf(steps: readonly Step[]): Record<string, string> {
  return Object.fromEntries(
    steps.flatMap((step, index) => {
      const content = step.kind === "load" ? fileOf(step.board) : step.kind === "refuse" ? step.content : undefined;
      return content === undefined ? [] : [[fileName(index), content]];
    }),
  );
}

export function mustDraw(step: Step): boolean {
  return step.kind === "run" ? !step.isUnseen : step.kind === "random" || step.kind === "load";
}

/** A glance in mode 1 asks for a spare turn, so that a loop that stops one short still shows the turns wanted. */
export function turnsTyped({ turns, mode, isGlance }: RunStep): number {
  return isGlance && mode === 1 ? turns + 1 : turns;
}

/** In the order in which they are asked. */
function questionsOf(step: Step, index: number): Partial<Record<Question, string | number>> {
  switch (step.kind) {
    case "random":
      return { side: step.side, percent: step.percent };
    case "load":
    case "refuse":
      return { file: fileName(index) };
    case "run": {
      const own = step.rules ? { own: "S", x: step.rules.x, y: step.rules.y, z: step.rules.z } : { own: "N" };
      return { ...own, turns: turnsTyped(step), mode: step.mode };
    }
    default:
      return {};
  }
}

/** Short enough for DOS. */
function fileName(index: number): string {
  return `mundo${index + 1}.txt`;
}
