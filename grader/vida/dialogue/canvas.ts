import type { Call, Location } from "pilas-grade";
import { type Board, liveCells, MAX_SIDE, makeBoard } from "../model/board.ts";

/** One board, from its `PintaMundo` on. */
export class Canvas {
  readonly opening: Call;
  /** The first `PintaCelula` that named no cell of this board. */
  stray: Call | undefined;
  /** It was read from the program's own text, and `opening` stands in for a call. */
  isPrinted = false;
  readonly #side: number;
  readonly #live: Set<number>;
  #board: Board | undefined;

  constructor(opening: Call, live: Iterable<number> = []) {
    const side = Number(opening.args[0]);
    this.opening = opening;
    this.#side = Number.isInteger(side) && side > 0 && side <= 2 * MAX_SIDE ? side : 0;
    this.#live = new Set(live);
  }

  static printed(board: Board, location: Location | undefined): Canvas {
    const canvas = new Canvas({ name: "PintaMundo", args: [`${board.length}`], location });
    canvas.#board = board;
    canvas.isPrinted = true;
    return canvas;
  }

  get board(): Board {
    this.#board ??= makeBoard(this.#side, (row, column) => this.#live.has(row * this.#side + column));
    return this.#board;
  }

  paint(call: Call): void {
    const [row, column] = [Number(call.args[0]) - 1, Number(call.args[1]) - 1];
    if (this.#holds(row) && this.#holds(column)) this.#live.add(row * this.#side + column);
    else this.stray ??= call;
    this.#board = undefined;
  }

  copy(): Canvas {
    return new Canvas(this.opening, this.#live);
  }

  #holds(index: number): boolean {
    return Number.isInteger(index) && index >= 0 && index < this.#side;
  }
}

/** The calls that draw a board, in reading order. */
export function callsThatDraw(board: Board): Call[] {
  return [
    { name: "PintaMundo", args: [`${board.length}`] },
    ...liveCells(board).map((cell) => ({ name: "PintaCelula", args: cell.map((index) => `${index + 1}`) })),
  ];
}
