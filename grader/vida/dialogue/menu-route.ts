import { type Board, isEmpty } from "../model/board.ts";
import type { Rules } from "../model/rules.ts";
import type { LifeStep } from "./steps.ts";

export type WorldSource = "load" | "random";

/** Sparse, even and dense worlds, which between them have cells with every number of neighbours. */
const STAND_IN_PERCENTS = [15, 50, 50, 85];

/**
 * How a check gives the program a world and looks at its turns. There are two options for the one and two modes for
 * the other, so that a fault in any of the four need cost no check but its own.
 */
export class MenuRoute {
  readonly #source: WorldSource;
  readonly #mode: 1 | 2;

  constructor(source: WorldSource, mode: 1 | 2) {
    this.#source = source;
    this.#mode = mode;
  }

  /** This board, or else a random one of its side. */
  world(board: Board): LifeStep {
    if (this.#source === "load") return { kind: "load", board, isSetup: true };
    return { kind: "random", side: board.length, percent: isEmpty(board) ? 0 : 40, isSetup: true };
  }

  /** These boards, or else enough random ones to meet nearly all that they hold. */
  worlds(boards: readonly Board[]): LifeStep[] {
    if (this.#source === "load") return boards.map((board) => this.world(board));
    return boards.flatMap(({ length: side }) =>
      STAND_IN_PERCENTS.map((percent): LifeStep => ({ kind: "random", side, percent, isSetup: true })),
    );
  }

  glance(turns = 1, rules?: Rules): LifeStep {
    return { kind: "run", turns, rules, mode: this.#mode, isGlance: true };
  }
}
