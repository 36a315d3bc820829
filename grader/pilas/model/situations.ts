import { columnOf, ROWS, same } from "./rules.ts";
import { falling, inverts, type Position } from "./script.ts";

/** A character that would match the top of a full column. One check alone meets it. */
export const MATCH_ON_FULL = "match-on-full";
/** The rest of an overflowing piece would match, if it were wrongly played on. */
export const MATCH_AFTER_OVERFLOW = "match-after-overflow";
export const FULL_COLUMN = "full-column";

const HARMLESS = /^(column-\d|stacked|buried|sideways|leftover|emptied)$/;

/** What a move puts to the test. A game that draws its own pieces is steered into the same situations. */
export function situationsOf(position: Position): string[] {
  const { move, before, leftover, drop } = position;
  const piece = falling(move);
  const column = columnOf(before, move.column);
  const after = columnOf(drop.well, move.column);
  const neighbours = [columnOf(before, move.column - 1), columnOf(before, move.column + 1)];
  const isPlain = drop.points === 0;
  const situations: Record<string, boolean> = {
    [`column-${move.column}`]: true,
    [`matches-${drop.points}`]: !isPlain,
    [`overflow-${drop.fates.length}`]: drop.overflows,
    inverted: inverts(move) && !same(piece, move.piece),
    stacked: isPlain && column.length > 0,
    buried: isPlain && piece[0] === column.at(-2),
    sideways:
      isPlain && neighbours.some((other) => after.some((cell, row) => row >= column.length && cell === other[row])),
    leftover: column.length === 0 && piece[0] === columnOf(leftover, move.column).at(-1),
    emptied: !isPlain && drop.points === column.length,
    [FULL_COLUMN]: !drop.overflows && after.length === ROWS,
    [MATCH_ON_FULL]: matchesOnFull(position),
    [MATCH_AFTER_OVERFLOW]: drop.overflows && piece.slice(drop.fates.length).includes(after.at(-1) ?? ""),
  };
  return Object.keys(situations).filter((name) => situations[name]);
}

export function matchesOnFull({ move, before, drop }: Position): boolean {
  return drop.points > 0 && columnOf(before, move.column).length === ROWS;
}

/** Whether any game may meet it, even one whose script does not. */
export function isHarmless(situation: string): boolean {
  return HARMLESS.test(situation);
}
