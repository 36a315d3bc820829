import type { Fault, Location, Retry } from "pilas-grade";
import type { Impasse } from "../../../src/internal.ts";
import type { Board, Cell } from "../model/board.ts";
import type { Canvas } from "./canvas.ts";
import type { Scene } from "./step-planner.ts";

/** The dialogue broke off. */
export type Break =
  | { readonly kind: "fault"; readonly fault: Fault }
  | { readonly kind: "ended" | "silent" | "stays"; readonly location: Location | undefined }
  /** A program that prints its own boards would not take a number. Only the range of the side is the course's. */
  | { readonly kind: "refused"; readonly location: Location | undefined }
  /** No fault of the program's is known: the grader could not go on. */
  | { readonly kind: "unfollowed"; readonly impasse: Impasse };

export interface WrongBoard {
  readonly kind: "board";
  readonly canvas: Canvas;
  readonly expected: Board;
  /** What was drawn, without the border where that is not judged. */
  readonly actual: Board;
  /** The first wrong cell among those that are judged, where not all are. */
  readonly cell?: Cell | undefined;
  /** In a run: the turn, and the boards that the turns before it gave, from the start on. */
  readonly turn?: { readonly number: number; readonly history: readonly Board[] };
}

export type Mistake =
  | Break
  | WrongBoard
  /** A board where none was due, or one that came with no wait since the last. */
  | { readonly kind: "extra" | "hurried"; readonly canvas: Canvas }
  | { readonly kind: "missing"; readonly drawn: number; readonly location: Location | undefined };

/** A mistake, and the steps up to the one in which it was made. There are none if no answer was read. */
export type Deviation = Mistake & {
  readonly check: string;
  readonly scenes: readonly Scene[];
  readonly retry?: Retry | undefined;
};

export function isBreak({ kind }: Mistake): boolean {
  return ["fault", "ended", "silent", "stays", "refused", "unfollowed"].includes(kind);
}

/** Whether the last thing typed was the side of a random world. */
export function isAboutSide({ scenes }: Deviation): boolean {
  const scene = scenes.at(-1);
  return scene?.step.kind === "random" && scene.answers[scene.readAt.length - 1]?.topics.includes("side") === true;
}
