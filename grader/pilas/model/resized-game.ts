// The recorded games are for the course's own well. A variant plays games that meet the same situations in its own.
import type { Random } from "pilas-grade";
import { COLUMNS, COURSE, columnOf, oriented, PIECES, ROWS, same } from "./rules.ts";
import { falling, inverts, type Position, positionAfter, type TetrisMove } from "./script.ts";
import { FULL_COLUMN, MATCH_AFTER_OVERFLOW, MATCH_ON_FULL, situationsOf } from "./situations.ts";

const AT_THE_TOP = [FULL_COLUMN, MATCH_ON_FULL, MATCH_AFTER_OVERFLOW];
/** A column that is this high, and later reaches the top, is only being filled. */
const FILLING = 6;

/** What a move of a recorded game does in the course's well. */
interface MovePurpose {
  readonly move: TetrisMove;
  readonly height: number;
  readonly points: number;
  readonly reachesTop: boolean;
  readonly overflows: boolean;
}

export function resizedGame(moves: readonly TetrisMove[], random: Random): TetrisMove[] {
  const positions: Position[] = [];
  const heightOf = (column: number): number =>
    positions.at(-1)?.drop.overflows ? 0 : columnOf(positions.at(-1)?.drop.well ?? [], column).length;
  const play = (like: TetrisMove, points: number, mayReachTop: boolean): void => {
    const options = random
      .shuffle(PIECES)
      .filter((piece) => same(piece, piece.toReversed()) === same(like.piece, like.piece.toReversed()))
      .map((piece) => positionAfter(positions.at(-1), { ...like, piece: oriented(piece, inverts(like)) }));
    const allowed = options.filter((position) => {
      const atTop = situationsOf(position).filter((name) => AT_THE_TOP.includes(name));
      const fits = mayReachTop ? !atTop.includes(MATCH_AFTER_OVERFLOW) : atTop.length === 0 && !position.drop.overflows;
      return fits && position.drop.points === points;
    });
    const tempting = (position: Position): number =>
      situationsOf(position).filter((name) => /buried|sideways|leftover/.test(name)).length;
    const afterOverflow = options.find(
      (one) => mayReachTop && one.drop.points === points && situationsOf(one).includes(MATCH_AFTER_OVERFLOW),
    );
    const chosen = afterOverflow ?? allowed.sort((a, b) => tempting(b) - tempting(a))[0];
    if (chosen) positions.push(chosen);
  };
  const plain = (column: number): TetrisMove => ({ piece: PIECES[1] ?? [], answer: "N", badColumns: [], column });

  const intents = intentsOf(moves);
  for (const [at, { move, height, points, reachesTop }] of intents.entries()) {
    const column = place(move.column);
    const rest = intents.slice(at + 1);
    const thisGame = rest.slice(0, rest.findIndex(({ overflows }) => overflows) + 1 || undefined);
    if (!reachesTop && height >= FILLING && thisGame.some((one) => one.reachesTop && one.move.column === move.column))
      continue;
    const target = ROWS - (COURSE.rows - height);
    // No match adds three, one adds one, and two take one away.
    for (let tries = 0; reachesTop && heightOf(column) !== target && tries < ROWS; tries++) {
      const gap = target - heightOf(column);
      play(plain(column), gap >= 3 ? 0 : gap > 0 ? 1 : 2, gap > 0);
    }
    play({ ...move, column, badColumns: move.badColumns.map(badColumn) }, points, reachesTop);
  }
  const usesAll =
    new Set(moves.map(({ column }) => column)).size === COURSE.columns && !intents.some(({ overflows }) => overflows);
  for (const column of COLUMNS) if (usesAll && heightOf(column) === 0) play(plain(column), 0, false);
  return positions.map(({ move }) => move);
}

function intentsOf(moves: readonly TetrisMove[]): MovePurpose[] {
  const well = new Map<number, string[]>();
  return moves.map((move) => {
    const stack = well.get(move.column) ?? [];
    well.set(move.column, stack);
    const { length: height } = stack;
    let points = 0;
    for (const character of falling(move)) {
      if (stack.length > COURSE.rows) break;
      if (character !== stack.at(-1)) stack.push(character);
      else if (stack.pop()) points++;
    }
    const overflows = stack.length > COURSE.rows;
    if (overflows) well.clear();
    return { move, height, points, overflows, reachesTop: Math.max(height, stack.length) >= COURSE.rows };
  });
}

/** The last column stays the last. In a narrower well, those that are gone go to the others but the fourth, where games stack. */
function place(column: number): number {
  if (column === COURSE.columns && COLUMNS.length > 4) return COLUMNS.length;
  return column <= COLUMNS.length ? column : 1 + (column % 3);
}

/** From nine columns on, the next starts with a digit that names a column, and a program may read just that key. */
function badColumn(answer: string): string {
  if (answer !== String(COURSE.columns + 1)) return answer;
  return COLUMNS.length >= 9 ? "0" : String(COLUMNS.length + 1);
}
