import { type Evidence, type Frame, formatCall, type Screen, type Text, text } from "pilas-grade";
import type { Scene } from "../dialogue/operator.ts";
import type { WrongBoard } from "../dialogue/slip.ts";
import { filesOf } from "../dialogue/steps.ts";
import { type Board, differences, picture } from "../model/board.ts";

const MAX_FRAMES = 12;

/** The answers that were typed, a line for each visit to the menu. */
export function typedEvidence(scenes: readonly Scene[]): Evidence<Text>[] {
  const lines = scenes.map(({ answers, readAt }) =>
    answers
      .slice(0, readAt.length)
      .map(({ typed }) => `${typed} ⏎`)
      .join("  "),
  );
  return lines.length > 0 ? [{ kind: "code", title: text("Lo que se tecleó", "What was typed"), lines }] : [];
}

/** The file that `scene` names, if there is one. */
export function fileEvidence(scenes: readonly Scene[], scene: Scene): Evidence<Text>[] {
  const name = scene.answers.find(({ question }) => question === "file")?.typed ?? "";
  const content = filesOf(scenes.map(({ step }) => step))[name];
  return content ? [{ kind: "code", title: text(name, name), lines: content.trimEnd().split("\n") }] : [];
}

/** The wrong board beside the expected one, with the first wrong cell marked, after the turns that led to it. */
export function boardEvidence({ expected, actual, canvas, turn }: WrongBoard, showsHistory: boolean): Evidence<Text> {
  const wrong = expected.length === actual.length ? differences(expected, actual).slice(0, 1) : [];
  const marks: Screen["marks"] = wrong.map(([row, column]) => [row, 2 * column + 1]);
  const screen = (label: Text, board: Board): Screen<Text> => ({ label, rows: picture(board), marks });
  const before = turn?.history.at(showsHistory ? -1 : 0);
  const call = canvas.stray ?? canvas.opening;
  const last: Frame<Text> = {
    title: turn ? turnTitle(turn.number) : text("El mundo nuevo", "The new world"),
    screens: [
      ...(before ? [screen(showsHistory ? text("Antes", "Before") : text("Inicio", "Start"), before)] : []),
      screen(text("Esperado", "Expected"), expected),
      screen(text("Tu programa", "Your program"), canvas.board),
    ],
    calls: [{ text: formatCall(call), location: call.location }],
  };
  const earlier = (showsHistory && turn && turn.number > 1 ? turn.history : []).map((board, number) => ({
    title: turnTitle(number),
    screens: [{ label: text("Tu programa", "Your program"), rows: picture(board) }],
    calls: [],
  }));
  const frames = [...earlier, last].slice(-MAX_FRAMES);
  return { kind: "replay", frames, firstWrong: frames.length - 1 };
}

function turnTitle(number: number): Text {
  return number === 0 ? text("Tablero inicial", "Starting board") : text(`Turno ${number}`, `Turn ${number}`);
}
