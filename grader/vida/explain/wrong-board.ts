import { type Finding, formatCall, type Text, text } from "pilas-grade";
import type { WrongBoard } from "../dialogue/deviation.ts";
import type { LifeStep, RunStep } from "../dialogue/steps.ts";
import { type BoardCell, differences, isAlive, isBorder, sameBoard } from "../model/board.ts";
import { DEFAULT_RULES, generations, liveNeighbours } from "../model/rules.ts";
import { BORDER_HINT, diagnoseLoad, diagnoseTurn, isWrongOnBorderOnly } from "./diagnose.ts";
import { boardEvidence } from "./evidence.ts";
import { OPTIONS } from "./options.ts";

export function explainBoard(wrong: WrongBoard, step: LifeStep): Finding {
  const option = OPTIONS[step.kind];
  const { canvas, expected, actual } = wrong;
  const location = (canvas.stray ?? canvas.opening).location;
  const cell = wrong.cell ?? differences(expected, actual)[0];
  if (actual.length !== expected.length) {
    const side = canvas.opening.args[0]?.slice(0, 20);
    const message = text(
      `La opción ${option.es} dibuja un tablero de lado ${side}, y debía ser ${expected.length}.`,
      `The option ${option.en} draws a board of side ${side}, and the side should be ${expected.length}.`,
    );
    return { message, location: canvas.opening.location, cause: `side:${option.en}` };
  }
  if (canvas.stray || !cell) {
    const call = formatCall(canvas.stray ?? canvas.opening);
    const message = text(
      `«${call}» cae fuera del tablero, cuyas filas y columnas van de 1 a ${expected.length}.`,
      `"${call}" falls outside the board, whose rows and columns go from 1 to ${expected.length}.`,
    );
    return { message, location, cause: "stray" };
  }
  if (step.kind === "run") return { ...explainTurn(wrong, step, cell), location };
  const { es, en } = verdictOn(wrong, cell);
  return {
    headline: text("El mundo nuevo no es el debido", "The new world is not what it should be"),
    message: text(
      `En el mundo que dibuja la opción ${option.es}, ${es}.`,
      `In the world that the option ${option.en} draws, ${en}.`,
    ),
    hint: step.kind === "load" ? diagnoseLoad(expected, actual) : BORDER_HINT,
    location,
    evidence: [boardEvidence(wrong, false)],
    cause: `world:${option.en}`,
  };
}

function explainTurn(wrong: WrongBoard, step: RunStep, cell: BoardCell): Finding {
  const { expected, actual, turn: { number = 1, history = [] } = {} } = wrong;
  const { rules = DEFAULT_RULES } = step;
  const [start = [], before = start] = [history[0], history.at(-1)];
  // Mode 2 shows no earlier turn, so any of them may be the one that went wrong.
  const knowsBefore = step.mode === 1 || number === 1;
  const named = `X=${rules.x}, Y=${rules.y}, Z=${rules.z}`;
  const verdict = verdictOn(wrong, cell);
  const reason = knowsBefore ? reasonFor(before, cell) : text("", "");
  const played = [start, ...generations(start, number + 1, rules)].findIndex((board) => sameBoard(board, actual));
  const miscount = text(
    `Ese es el tablero tras ${played} turnos, no tras ${number}. Revisa cuántas vueltas da el bucle y cuándo dibuja.`,
    `That is the board after ${played} turns, not ${number}. Check how many passes the loop makes, and when it draws.`,
  );
  const isMiscounted = played >= 0 && !step.isGlance;
  return {
    headline: isMiscounted
      ? text("No se juegan los turnos que se piden", "It does not play the turns that are asked for")
      : text("Un turno no da el tablero debido", "A turn does not give the right board"),
    message: text(
      `Tras el turno ${number} (${named}), ${verdict.es}${reason.es}.`,
      `After turn ${number} (${named}), ${verdict.en}${reason.en}.`,
    ),
    hint: isMiscounted ? miscount : knowsBefore ? diagnoseTurn(before, actual, rules) : undefined,
    evidence: [boardEvidence(wrong, knowsBefore)],
    cause: isMiscounted ? "turns" : `turn:${isWrongOnBorderOnly(expected, actual) ? "border" : "cells"}`,
  };
}

function verdictOn({ expected }: WrongBoard, [row, column]: BoardCell): Text {
  const state = stateOf(isAlive(expected, row, column));
  return text(
    `la célula de la fila ${row + 1}, columna ${column + 1} debía estar ${state.es}`,
    `the cell at row ${row + 1}, column ${column + 1} should be ${state.en}`,
  );
}

function reasonFor(before: readonly string[], [row, column]: BoardCell): Text {
  const state = stateOf(isAlive(before, row, column));
  const count = liveNeighbours(before, row, column);
  const s = count === 1 ? "" : "s";
  if (isBorder(before.length, row, column)) {
    return text(
      `: es del borde, aunque tenga ${count} vecina${s} viva${s}`,
      `: it is on the border, though it had ${count} live neighbour${s}`,
    );
  }
  return text(
    `: estaba ${state.es} y tenía ${count} vecina${s} viva${s}`,
    `: it was ${state.en} and had ${count} live neighbour${s}`,
  );
}

function stateOf(alive: boolean): Text {
  return alive ? text("viva", "alive") : text("muerta", "dead");
}
