import { PIECES, type Piece } from "../model/rules.ts";
import type { Position, TetrisMove, TetrisScript } from "../model/script.ts";

/** Decides the moves of one run. */
export interface Strategy {
  /** What `GENERAR_PIEZA` gives next. */
  deal(): Piece;
  /** The piece that must be on the screen for this turn, counted from 0, and is dealt for it. Nothing if any will do. */
  pieceFor(turn: number): Piece | undefined;
  /** The move for the piece on the screen, or nothing when the run has shown all it is for. */
  choose(shown: Piece, played: readonly Position[]): TetrisMove | undefined;
  wantsAnotherGame(played: readonly Position[]): boolean;
}

export function scriptedStrategy({ moves }: TetrisScript): Strategy {
  // The piece after the last move must look new whichever way up the last one was.
  const last = moves.at(-1)?.piece ?? [];
  const spare = PIECES.filter((piece) => piece[1] !== last[1] && piece[0] !== piece[2]);
  const pieceFor = (turn: number): Piece => moves[turn]?.piece ?? (spare[turn % spare.length] as Piece);
  let dealt = 0;
  return {
    deal: () => pieceFor(dealt++),
    pieceFor,
    choose: (_, played) => moves[played.length],
    wantsAnotherGame: (played) => played.length < moves.length,
  };
}
