// Where the cells of a board of one side lie in a program's own text.
import type { Row, View } from "pilas-grade";
import { type Board, makeBoard } from "../model/board.ts";
import { changesBetween, isMark, latticeOf, type Mark, type Marks, markAt } from "./marks.ts";

/** What holds for a program's boards of every side. */
export interface Style {
  readonly marks: Marks;
  readonly alive: Mark;
  readonly dead: Mark;
  /** From one cell to the next, across and down. */
  readonly across: number;
  readonly down: number;
}

export interface Stencil {
  readonly side: number;
  /** The screen's column of each row's first cell. */
  readonly lefts: readonly number[];
  /** The first row's place on the screen when it was seen. */
  readonly top: number;
  /** Whether the border is printed as cells, and not as a frame or not at all. */
  readonly shows: Readonly<Record<"top" | "bottom" | "left" | "right", boolean>>;
  /** Whether something stands just past the right border. */
  readonly isFramed: boolean;
}

export interface Sighting {
  readonly board: Board;
  /** The share of its rows that were printed since the view before. */
  readonly freshness: number;
}

/** From a world of this side with the lowest probability, and one with the highest. Nothing if they show no board. */
export function cutStencil(low: View, high: View, style: Style, side: number): Stencil | undefined {
  const { marks, across, down } = style;
  const [firstRow] = latticeOf(changesBetween(low, high, marks)).ys;
  if (firstRow === undefined) return undefined;
  // A row's number that grows a digit pushes its cells along.
  const lengthOf = (y: number): number =>
    Math.max(high.rows[y]?.characters.length ?? 0, low.rows[y]?.characters.length ?? 0);
  const numberOf = (y: number): string =>
    /^\D{0,8}(\d+)/.exec(high.rows[y]?.characters.slice(0, 10).join("") ?? "")?.[1] ?? "";
  const shiftOf = (y: number): number =>
    Number(lengthOf(y) === lengthOf(firstRow) + 1 && numberOf(y).length === numberOf(firstRow).length + 1);
  const { ys, xs } = latticeOf(changesBetween(low, high, marks, shiftOf));
  const [y0 = 0, x0 = 0] = [ys[0], xs[0]];
  const [rows, columns] = [
    Math.floor(((ys.at(-1) ?? 0) - y0) / down) + 1,
    Math.floor(((xs.at(-1) ?? 0) - x0) / across) + 1,
  ];

  const empty = isMark(style.dead, marks.low, true) ? low : high;
  const isDeadAt = (row: number, column: number): boolean => {
    const y = y0 + row * down;
    return (
      y >= 0 &&
      x0 + column * across >= 0 &&
      isMark(markAt(empty.rows[y], x0 + column * across + shiftOf(y)), style.dead, marks.byColour)
    );
  };
  const line = (length: number, test: (at: number) => boolean): boolean =>
    Array.from({ length }, (_, at) => at).filter(test).length > length * 0.7;
  const ring = {
    top: line(columns, (column) => isDeadAt(-1, column)),
    bottom: line(columns, (column) => isDeadAt(rows, column)),
    left: line(rows, (row) => isDeadAt(row, -1)),
    right: line(rows, (row) => isDeadAt(row, columns)),
  };
  // A wrong program's life may reach the border, or stop short of it, or its board may have another side.
  const hasRing = Object.values(ring).every(Boolean) && rows === columns;
  const size =
    (hasRing && Math.abs(rows + 2 - side) !== 1) || Math.max(rows, columns) > side ? Math.max(rows, columns) + 2 : side;
  const margin = (length: number, isBefore: boolean): number =>
    length === size || (length === size - 1 && !isBefore) ? 0 : 1;
  const [above, before] = [margin(rows, ring.top), margin(columns, ring.left)];
  const top = y0 - above * down;
  const lefts = Array.from({ length: size }, (_, row) => x0 - before * across + shiftOf(top + row * down));
  const shows = {
    top: above === 0 || ring.top,
    left: before === 0 || ring.left,
    bottom: above + rows === size || ring.bottom,
    right: before + columns === size || ring.right,
  };
  return {
    side: size,
    lefts,
    top: top - high.top,
    shows,
    isFramed: isVisible(high.rows[y0], (lefts[above] ?? 0) + size * across),
  };
}

/** The boards in a view, from the top down. */
export function boardsIn(view: View, stencil: Stencil, style: Style): Sighting[] {
  const { side, shows } = stencil;
  const height = (side - 1) * style.down + 1;
  const rowsAt = (top: number): (Row | undefined)[] =>
    Array.from({ length: side }, (_, row) => view.rows[top + row * style.down]);
  // Dead cells that are not printed at all match anywhere, so only the place where the board was seen will do.
  const isAnchored = style.dead.character === undefined;
  const first = isAnchored ? stencil.top + view.top : shows.top ? 0 : -style.down;
  const last = isAnchored ? first : view.rows.length - height + style.down;
  const sightings: Sighting[] = [];
  for (let top = first; top <= last; top++) {
    const rows = rowsAt(top);
    const fresh = rows.filter((row) => row && view.fresh.has(row)).length;
    const boards = fresh > 0 || isAnchored ? readAcross(rows, stencil, style) : [];
    if (boards.length === 0) continue;
    sightings.push(...boards.map((board) => ({ board, freshness: isAnchored ? 1 : fresh / side })));
    top += height - 1 - (shows.top && shows.bottom ? 0 : 2 * style.down);
  }
  return sightings;
}

/** Where it was seen, and wherever else on those rows, which is safe only when dead cells can be seen. */
function readAcross(rows: readonly (Row | undefined)[], stencil: Stencil, style: Style): Board[] {
  const { side, lefts } = stencil;
  const inPlace = read(rows, stencil, style, 0);
  const boards = inPlace ? [inPlace] : [];
  if (side <= 5 || (!style.marks.byColour && !style.dead.character?.trim())) return boards;
  const [, left = 0] = lefts;
  const width = side * style.across;
  for (
    let shift = inPlace ? width : -left;
    left + shift + width - 2 * style.across < (rows[1]?.characters.length ?? 0);
    shift++
  ) {
    const board = read(rows, stencil, style, shift);
    if (!board) continue;
    boards.push(board);
    shift += width - 1;
  }
  return boards;
}

function read(
  rows: readonly (Row | undefined)[],
  { side, lefts, shows, isFramed }: Stencil,
  style: Style,
  shift: number,
): Board | undefined {
  const { alive, dead, across, marks } = style;
  const isPrinted = (row: number, column: number): boolean =>
    (row > 0 || shows.top) &&
    (row < side - 1 || shows.bottom) &&
    (column > 0 || shows.left) &&
    (column < side - 1 || shows.right);
  const lives: boolean[] = [];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const mark = markAt(rows[row], (lefts[row] ?? 0) + shift + column * across);
      const isDead = !isPrinted(row, column) || isMark(mark, dead, marks.byColour);
      // A live cell may take its colour from its age.
      if (!isDead && mark.character !== alive.character) return undefined;
      lives.push(!isDead);
    }
  }
  const edges = rows
    .slice(1, -1)
    .filter((row, at) => isVisible(row, (lefts[at + 1] ?? 0) + shift + side * across) === isFramed);
  return edges.length * 2 >= side - 2
    ? makeBoard(side, (row, column) => lives[row * side + column] === true)
    : undefined;
}

function isVisible(row: Row | undefined, x: number): boolean {
  return Boolean(row?.characters[x]?.trim());
}
