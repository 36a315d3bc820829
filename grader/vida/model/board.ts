import { labSettings } from "../../../src/internal.ts";

const { minSide = 4, maxSide = 20 } = labSettings<{ minSide: number; maxSide: number }>("vida");
export const MIN_SIDE = minSide;
export const MAX_SIDE = maxSide;

/** The nearest side that a variant allows. */
export function fitSide(side: number): number {
  return Math.min(Math.max(side, MIN_SIDE), MAX_SIDE);
}

/** One string a row, border included: "1" is a live cell and "0" a dead one. */
export type Board = readonly string[];

/** A row and a column, counted from 0. */
export type BoardCell = readonly [number, number];

export function makeBoard(side: number, lives: (row: number, column: number) => boolean): Board {
  const rows: string[] = [];
  for (let row = 0; row < side; row++) {
    let cells = "";
    for (let column = 0; column < side; column++) cells += lives(row, column) ? "1" : "0";
    rows.push(cells);
  }
  return rows;
}

/** A board with a dead border. `lives` is asked about the inner cells only. */
export function makeWorld(side: number, lives: (row: number, column: number) => boolean): Board {
  return makeBoard(side, (row, column) => !isBorder(side, row, column) && lives(row, column));
}

export function isAlive(board: Board, row: number, column: number): boolean {
  return board[row]?.[column] === "1";
}

export function isBorder(side: number, row: number, column: number): boolean {
  return row === 0 || column === 0 || row === side - 1 || column === side - 1;
}

export function withDeadBorder(board: Board): Board {
  return makeWorld(board.length, (row, column) => isAlive(board, row, column));
}

export function sameBoard(a: Board | undefined, b: Board | undefined): boolean {
  return a !== undefined && a.length === b?.length && a.every((row, at) => row === b[at]);
}

export function liveCells(board: Board): BoardCell[] {
  return differences(board, []);
}

export function isEmpty(board: Board): boolean {
  return !board.some((row) => row.includes("1"));
}

/** The cells of `a` that are not the same in `b`, in reading order. */
export function differences(a: Board, b: Board): BoardCell[] {
  return a.flatMap((cells, row) =>
    [...cells].flatMap((_, column): BoardCell[] =>
      isAlive(a, row, column) === isAlive(b, row, column) ? [] : [[row, column]],
    ),
  );
}

/** The board as option 3 reads it. */
export function fileOf(board: Board): string {
  return `${[board.length, ...board].join("\n")}\n`;
}

/** Rows to show. Cell [row, column] is character [row, 2 * column + 1]. */
export function picture(board: Board): string[] {
  return board.map((row) => `${row.replaceAll("0", " .").replaceAll("1", " #")} `);
}
