import { diffCalls, type Evidence, type Frame, formatCall, type Screen, type Text, text } from "pilas-grade";
import { PIECE_LABEL, picture, type WellView } from "../model/display.ts";
import { wellCalls } from "../model/golden-trace.ts";
import { inverts } from "../model/script.ts";
import type { TetrisReferee, TetrisStep } from "./referee.ts";

const MAX_CALLS_A_FRAME = 60;

/** The run move by move, and a diff of the calls of the move that went wrong. */
export function evidenceOf({ steps, deviation }: TetrisReferee): Evidence<Text>[] {
  let number = 0;
  const frames = steps.map((step, index) => {
    number = step.position ? number + 1 : 0;
    return frameOf(step, titleOf(step, number, index));
  });
  const [expectedCalls = [], calls = []] = [steps.at(-1)?.expectedCalls(), steps.at(-1)?.calls];
  // Calls that the handout leaves free must not be shown as the mistake.
  const lines =
    deviation?.kind === "well"
      ? diffCalls(wellCalls(expectedCalls), wellCalls(calls))
      : diffCalls(expectedCalls, calls);
  const replay = { kind: "replay", frames, firstWrong: frames.length - 1 } as const;
  return lines.length > 0 ? [replay, { kind: "diff", lines }] : [replay];
}

/** "move 3", for a sentence. */
export function momentOf({ steps }: TetrisReferee): Text {
  const number = steps.length - 1 - steps.findLastIndex((step) => !step.position);
  const isSecondGame = steps.filter((step) => !step.position).length > 1;
  const game = isSecondGame ? text(" de la nueva partida", " of the new game") : text("", "");
  if (number === 0) return text(`Al principio${game.es}`, `At the start${game.en}`);
  return text(`En la jugada ${number}${game.es}`, `On move ${number}${game.en}`);
}

function titleOf({ position }: TetrisStep, number: number, index: number): Text {
  if (!position)
    return index === 0 ? text("Inicio de la partida", "Start of the game") : text("Otra partida", "Another game");
  const { move } = position;
  const piece = move.piece.join("").slice(0, 12);
  const way = inverts(move) ? text("invertida", "inverted") : text("sin invertir", "not inverted");
  return text(
    `Jugada ${number}: pieza ${piece} (de abajo arriba), ${way.es}, columna ${move.column}`,
    `Move ${number}: piece ${piece} (bottom to top), ${way.en}, column ${move.column}`,
  );
}

function frameOf({ expected, actual, calls }: TetrisStep, title: Text): Frame<Text> {
  const [wanted, drawn] = [picture(expected), picture(actual)];
  const marks: Screen["marks"] = wanted.flatMap((row, y) =>
    row === drawn[y] ? [] : [...row].flatMap((cell, x) => (cell === drawn[y]?.[x] ? [] : [[y, x] as const])),
  );
  return {
    title,
    screens: [
      { label: text("Esperado", "Expected"), rows: labelled(expected), marks },
      { label: text("Tu programa", "Your program"), rows: labelled(actual), marks },
    ],
    calls: calls.slice(0, MAX_CALLS_A_FRAME).map((call) => ({ text: formatCall(call), location: call.location })),
  };
}

function labelled(view: WellView): Text[] {
  const inEnglish = picture(view, PIECE_LABEL.en);
  return picture(view, PIECE_LABEL.es).map((row, y) => text(row, inEnglish[y] ?? row));
}
