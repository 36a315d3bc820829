import type { Random } from "pilas-grade";
import { CHARACTERS, COLUMNS, type Drop, drop, EMPTY_WELL, oriented, type Piece, type Well } from "./rules.ts";

export interface TetrisMove {
  readonly piece: Piece;
  /** The answer to "invert?", as typed. */
  readonly answer: string;
  /** Answers that must be refused before the column is taken. */
  readonly badColumns: readonly string[];
  readonly column: number;
}

/** A move where it is played. */
export interface Position {
  readonly move: TetrisMove;
  /** Counted from 0. */
  readonly game: number;
  readonly before: Well;
  /** The well that the previous game ended with. */
  readonly leftover: Well;
  readonly drop: Drop;
}

/** Moves to play. One that follows an overflow opens another game. */
export interface TetrisScript {
  readonly name: string;
  readonly moves: readonly TetrisMove[];
  /** Before each move, the bad columns that are each given a turn of their own. */
  readonly lostTurns?: readonly (readonly string[])[];
}

export function inverts({ answer }: TetrisMove): boolean {
  return answer.toUpperCase() !== "N";
}

/** The piece the way up that it falls. */
export function falling(move: TetrisMove): Piece {
  return oriented(move.piece, inverts(move));
}

/** Reads a move such as "HOX N 3", or "HOX s 0 abc 3" with two bad columns. */
export function parseMove(line: string): TetrisMove {
  const [piece = "", answer = "", ...columns] = line.trim().split(/\s+/);
  return { piece: [...piece], answer, badColumns: columns.slice(0, -1), column: Number(columns.at(-1)) };
}

/** Where `move` is played, given the position of the move before it. */
export function positionAfter(previous: Position | undefined, move: TetrisMove): Position {
  const isNewGame = previous?.drop.overflows;
  const before = previous && !isNewGame ? previous.drop.well : EMPTY_WELL;
  return {
    move,
    game: (previous?.game ?? 0) + (isNewGame ? 1 : 0),
    before,
    leftover: isNewGame ? previous.drop.well : (previous?.leftover ?? EMPTY_WELL),
    drop: drop(before, falling(move), move.column),
  };
}

export function positionsOf(moves: readonly TetrisMove[]): Position[] {
  const positions: Position[] = [];
  for (const move of moves) positions.push(positionAfter(positions.at(-1), move));
  return positions;
}

/** The same situations with other characters, and perhaps mirrored, so that a memorised answer fails. */
export function disguise({ moves, ...script }: TetrisScript, random: Random): TetrisScript {
  const cycle = random.shuffle(CHARACTERS);
  const swap = (character: string): string => cycle[(cycle.indexOf(character) + 1) % cycle.length] as string;
  const isMirrored = random.below(2) === 1;
  const place = (column: number): number => (isMirrored ? COLUMNS.length + 1 - column : column);
  return {
    ...script,
    moves: moves.map((move) => ({ ...move, piece: move.piece.map(swap), column: place(move.column) })),
  };
}
