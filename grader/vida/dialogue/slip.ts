import type { Fault, Location } from "pilas-grade";
import type { Board } from "../model/board.ts";
import type { Canvas } from "./canvas.ts";
import type { Scene } from "./operator.ts";

/** The dialogue broke off. */
export type Break =
  | { readonly kind: "fault"; readonly fault: Fault }
  | { readonly kind: "ended" | "silent" | "stays"; readonly location: Location | undefined };

export interface WrongBoard {
  readonly kind: "board";
  readonly canvas: Canvas;
  readonly expected: Board;
  /** What was drawn, without the border where that is not judged. */
  readonly actual: Board;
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
export type Slip = Mistake & { readonly scenes: readonly Scene[] };

export function isBreak({ kind }: Mistake): boolean {
  return kind === "fault" || kind === "ended" || kind === "silent" || kind === "stays";
}
