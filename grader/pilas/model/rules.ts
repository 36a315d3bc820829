// The rules of the game, written apart from the reference solutions so that each checks the other.

export const ROWS = 15;
export const COLUMNS: readonly number[] = [1, 2, 3, 4, 5, 6, 7, 8];
export const CHARACTERS: readonly string[] = ["H", "O", "X", "I", "#"];

/** Each column's characters, bottom first. Column n is at index n - 1. */
export type Well = readonly (readonly string[])[];
/** Three characters, bottom first. */
export type Piece = readonly string[];

export const EMPTY_WELL: Well = COLUMNS.map(() => []);

export const PIECES: readonly Piece[] = CHARACTERS.flatMap((bottom) =>
  CHARACTERS.flatMap((middle) => CHARACTERS.map((top) => [bottom, middle, top])),
).filter(isValidPiece);

export interface Drop {
  readonly well: Well;
  /** What became of each character, until one overflowed. */
  readonly fates: readonly ("lands" | "matches" | "overflows")[];
  readonly points: number;
  readonly overflows: boolean;
}

export function isValidPiece(piece: Piece): boolean {
  return (
    piece.length === 3 && piece.every((character, at) => CHARACTERS.includes(character) && character !== piece[at - 1])
  );
}

export function oriented(piece: Piece, invert: boolean): Piece {
  return invert ? piece.toReversed() : piece;
}

export function columnOf(well: Well, column: number): readonly string[] {
  return well[column - 1] ?? [];
}

export function drop(well: Well, piece: Piece, column: number): Drop {
  const stack = [...columnOf(well, column)];
  const fates: Drop["fates"][number][] = [];
  for (const character of piece) {
    const fate = character === stack.at(-1) ? "matches" : stack.length < ROWS ? "lands" : "overflows";
    fates.push(fate);
    if (fate === "overflows") break;
    if (fate === "matches") stack.pop();
    else stack.push(character);
  }
  return {
    well: well.with(column - 1, stack),
    fates,
    points: fates.filter((fate) => fate === "matches").length,
    overflows: fates.includes("overflows"),
  };
}

export function same(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((character, at) => character === b[at]);
}

export function sameWell(a: Well, b: Well): boolean {
  return a.every((column, at) => same(column, b[at] ?? []));
}
