// The rules of the game, written apart from the reference solutions so that each checks the other.
import { type Text, text } from "pilas-grade";
import { labSettings } from "../../../src/internal.ts";

/** The well as the course had it. */
export const COURSE = { rows: 15, columns: 8, characters: "HOXI#" };
const { rows, columns, characters } = { ...COURSE, ...labSettings<typeof COURSE>("pilas") };

export const IS_VARIANT = rows !== COURSE.rows || columns !== COURSE.columns || characters !== COURSE.characters;
export const ROWS = rows;
export const COLUMNS: readonly number[] = Array.from({ length: columns }, (_, at) => at + 1);
export const CHARACTERS: readonly string[] = [...characters];

const ENDING = rows < 20 ? "th" : (["st", "nd", "rd"][rows % 10] ?? "th");
/** The ordinal of the character that does not fit in a column. */
export const ONE_TOO_MANY: Text = text(`${rows + 1}.º`, `${rows + 1}${ENDING}`);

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
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function sameWell(a: Well, b: Well): boolean {
  return a.every((column, at) => same(column, b[at] ?? []));
}
