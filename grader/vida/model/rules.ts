import { labSettings } from "../../../src/internal.ts";
import { type Board, type BoardCell, isAlive, makeWorld } from "./board.ts";

/** A dead cell with `x` live neighbours is born, and a live one with `y` to `z` survives. */
export interface Rules {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

const CONWAYS: Rules = { x: 3, y: 2, z: 3 };
export const DEFAULT_RULES: Rules = { ...CONWAYS, ...labSettings<{ rules: Rules }>("vida").rules };
export const HAS_OTHER_RULES = JSON.stringify(DEFAULT_RULES) !== JSON.stringify(CONWAYS);

/** A cell and its neighbours, as offsets in reading order. */
export const NEIGHBOURHOOD: readonly BoardCell[] = [-1, 0, 1].flatMap((down) =>
  [-1, 0, 1].map((right): BoardCell => [down, right]),
);
export const NEIGHBOURS: readonly BoardCell[] = NEIGHBOURHOOD.filter(([down, right]) => down !== 0 || right !== 0);

export function liveNeighbours(board: Board, row: number, column: number, offsets = NEIGHBOURS): number {
  let count = 0;
  for (const offset of offsets) if (isAlive(board, row + offset[0], column + offset[1])) count++;
  return count;
}

export function livesOn(wasAlive: boolean, neighbours: number, { x, y, z }: Rules): boolean {
  return wasAlive ? neighbours >= y && neighbours <= z : neighbours === x;
}

export function nextBoard(board: Board, rules = DEFAULT_RULES, offsets = NEIGHBOURS): Board {
  return makeWorld(board.length, (row, column) =>
    livesOn(isAlive(board, row, column), liveNeighbours(board, row, column, offsets), rules),
  );
}

/** The board after each turn. */
export function generations(start: Board, turns: number, rules = DEFAULT_RULES): Board[] {
  const boards: Board[] = [];
  while (boards.length < turns) boards.push(nextBoard(boards.at(-1) ?? start, rules));
  return boards;
}
