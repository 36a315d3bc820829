import type { Call } from "pilas-grade";
import { COLUMNS, EMPTY_WELL, type Piece, ROWS, type Well } from "./rules.ts";

/** What a player sees. */
export interface View {
  readonly well: Well;
  /** Empty until one is shown. */
  readonly piece: Piece;
  readonly score: string;
}

export const BLANK_VIEW: View = { well: EMPTY_WELL, piece: [], score: "" };

/** The drawing unit: it keeps the picture and nothing else. */
export class Display {
  view: View = BLANK_VIEW;

  /** Applies a drawing call, and gives its result: "1" for true. */
  draw({ name, args }: Call): string | undefined {
    const { well } = this.view;
    switch (name) {
      case "PintaVacio":
        this.view = { ...this.view, well: EMPTY_WELL };
        return undefined;
      case "PintaPieza": {
        const piece = args.slice(0, 3);
        this.view = { well, piece: piece.join("").trim() ? piece : [], score: args[3] ?? "" };
        return undefined;
      }
      case "Pintar":
        return this.#change(args[1], (column) => column.length < ROWS && [...column, args[0] ?? ""]);
      case "Anular":
        return this.#change(args[0], (column) => column.length > 0 && column.slice(0, -1));
      default:
        return undefined;
    }
  }

  #change(number: string | undefined, change: (column: readonly string[]) => string[] | false): string {
    const index = Number(number) - 1;
    const column = this.view.well[index];
    const changed = column && change(column);
    if (changed) this.view = { ...this.view, well: this.view.well.with(index, changed) };
    return changed ? "1" : "0";
  }
}

/** The column that a call to `Pintar` or `Anular` draws in. */
export function columnDrawn({ name, args }: Call): number | undefined {
  if (name === "Pintar") return Number(args[1]);
  return name === "Anular" ? Number(args[0]) : undefined;
}

const WELL_WIDTH = COLUMNS.length * 2 + 3;
const SIDE_WIDTH = 6;
const SCORE_ROW = 4;

/** The well, with the piece standing at its right and the score below the piece. */
export function picture({ well, piece, score }: View): string[] {
  const side = piece.toReversed().map((character) => `[${glyph(character)}]`);
  if (score) side[SCORE_ROW] = /^-?\d{1,3}$/.test(score) ? `${score} pt` : "? pt";
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const cells = well.map((column) => glyph(column[ROWS - 1 - row] ?? "."));
    return `| ${cells.join(" ")} | ${side[row] ?? ""}`;
  });
  const floor = [`+${"-".repeat(WELL_WIDTH - 2)}+`, `  ${COLUMNS.join(" ")}`];
  return [...rows, ...floor].map((row) => row.padEnd(WELL_WIDTH + 1 + SIDE_WIDTH));
}

/** Whatever was drawn, in one cell. */
function glyph(character: string): string {
  return /^[!-~]$/.test(character) ? character : "?";
}
