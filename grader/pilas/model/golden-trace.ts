import type { Call, Location } from "pilas-grade";
import { columnDrawn } from "./display.ts";
import type { Piece } from "./rules.ts";
import { falling, inverts, type Position, positionsOf, type TetrisMove } from "./script.ts";

/** How an answer appears in a trace. */
export function answerCall(answer: string, location?: Location): Call {
  return { name: "Leer", args: [answer], location };
}

export function showCall(piece: Piece, score: number): Call {
  return { name: "PintaPieza", args: [...piece, String(score)] };
}

/** The plainest calls for one move: from its first answer to its last character. */
export function moveCalls({ move, drop }: Position, score: number): Call[] {
  const piece = falling(move);
  const column = String(move.column);
  return [
    answerCall(move.answer),
    ...(inverts(move) ? [showCall(piece, score)] : []),
    ...[...move.badColumns, column].map((answer) => answerCall(answer)),
    ...drop.fates.map((fate, at) =>
      fate === "matches" ? { name: "Anular", args: [column] } : { name: "Pintar", args: [piece[at] ?? "", column] },
    ),
  ];
}

/** The calls that bear on the well, with a match drawn as `Pintar`, `Anular`, `Anular` put as its one `Anular`. */
export function wellCalls(calls: readonly Call[]): Call[] {
  const kept = calls.filter(({ name }) => name !== "PintaPieza");
  const opensMatch = (at: number): boolean => {
    const [paint, ...erasures] = [kept[at], kept[at + 1], kept[at + 2]];
    return (
      paint?.name === "Pintar" &&
      erasures.every((call) => call?.name === "Anular" && columnDrawn(call) === columnDrawn(paint))
    );
  };
  return kept.filter((_, at) => !opensMatch(at) && !opensMatch(at - 1));
}

/** The trace that the rules give for these moves, up to the last character of the last one. */
export function goldenTrace(moves: readonly TetrisMove[]): Call[] {
  const calls: Call[] = [];
  let score = 0;
  let game = -1;
  for (const position of positionsOf(moves)) {
    if (position.game > game) {
      calls.push(...(game >= 0 ? [answerCall("S")] : []), { name: "PintaVacio", args: [] });
      game = position.game;
      score = 0;
    }
    calls.push(showCall(position.move.piece, score), ...moveCalls(position, score));
    score += position.drop.points;
  }
  return calls;
}
