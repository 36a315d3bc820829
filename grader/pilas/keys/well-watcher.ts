import type { Call, Reply, Watcher } from "pilas-grade";
import { fill } from "../../../src/internal.ts";
import { columnDrawn, Display } from "../model/display.ts";
import { COLUMNS, type Piece, same, type Well } from "../model/rules.ts";
import { ANY_COLUMN, pieceBlanks } from "./keys.ts";
import type { Namings } from "./namings.ts";

export interface Landing {
  readonly before: Well;
  /** How many answers had been given when it began. */
  readonly answers: number;
  calls: number;
}

/** The columns that experiments drop their pieces in: apart, so that nothing matches, and away from the edges. */
const TRIAL_COLUMNS = [COLUMNS.at(2), COLUMNS.at(-2), COLUMNS.at(1)];

/** Watches what a game draws during an experiment. It judges nothing. */
export class WellWatcher implements Watcher {
  readonly display = new Display();
  readonly landings: Landing[] = [];
  /** As each answer was given: the piece on the screen, and whether one was still falling. */
  readonly moments: { readonly piece: Piece; readonly isFalling: boolean }[] = [];
  /** How many answers had been given each time that a piece was shown, and that the program paused. */
  readonly shows: number[] = [];
  readonly pauses: number[] = [];
  readonly #deal: () => Piece;
  readonly #namings: Namings;
  #isFalling = false;

  constructor(deal: () => Piece, namings: Namings) {
    this.#deal = deal;
    this.#namings = namings;
  }

  get piece(): Piece {
    return this.display.view.piece;
  }

  get isWellEmpty(): boolean {
    return this.display.view.well.every((column) => column.length === 0);
  }

  call(call: Call): string | undefined {
    if (call.name === "Modo") return "separate";
    if (call.name === "GENERAR_PIEZA") return this.#deal().join("");
    const answers = this.moments.length;
    if (call.name === "PintaPieza") this.shows.push(answers);
    if (columnDrawn(call) !== undefined && this.moments.some(({ piece }) => piece.length > 0)) {
      const last = this.landings.at(-1);
      if (last && (last.answers === answers || this.#isFalling)) last.calls++;
      else this.landings.push({ before: this.display.view.well, answers, calls: 1 });
    }
    this.display.draw(call);
    return undefined;
  }

  look(_: unknown, why: string): void {
    if (why === "pause") this.pauses.push(this.moments.length);
  }

  type({ answer }: Reply): string {
    const last = this.landings.at(-1);
    const hasNewPiece = last !== undefined && !same(this.piece, this.moments[last.answers - 1]?.piece ?? []);
    this.#isFalling = last !== undefined && last.calls < 3 && !hasNewPiece && !ANY_COLUMN.test(answer);
    this.moments.push({ piece: this.piece, isFalling: this.#isFalling });
    const column = TRIAL_COLUMNS[this.landings.length % TRIAL_COLUMNS.length] ?? 1;
    return fill(answer, {
      ...pieceBlanks(this.piece),
      ...Object.fromEntries(Object.entries(this.#namings).map(([blank, names]) => [blank, names[column - 1]])),
    });
  }

  /** The column that a piece changed, counted from 1, and what it then held. */
  landed(index: number): { readonly column: number; readonly held: readonly string[] } {
    const before = this.landings[index]?.before ?? [];
    const after = this.landings[index + 1]?.before ?? this.display.view.well;
    const at = after.findIndex((held, column) => held.length > 0 && !same(held, before[column] ?? []));
    return { column: at + 1, held: after[at] ?? [] };
  }
}

export function isSymmetric(piece: Piece): boolean {
  return same(piece, piece.toReversed());
}

export function isReversalOf(piece: Piece, other: Piece): boolean {
  return !isSymmetric(other) && same(piece, other.toReversed());
}
