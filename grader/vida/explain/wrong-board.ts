import { type Finding, formatCall, type Text, text } from "pilas-grade";
import type { WrongBoard } from "../dialogue/slip.ts";
import { OPTIONS, type RunStep, type Step } from "../dialogue/steps.ts";
import { type Cell, differences, isAlive, isBorder, sameBoard } from "../model/board.ts";
import { DEFAULT_RULES, generations, liveNeighbours } from "../model/rules.ts";
import { BORDER_HINT, diagnoseLoad, diagnoseTurn, isWrongOnBorderOnly } from "./diagnose.ts";
import { boardEvidence } from "./evidence.ts";

export function explainBoard(wrong: WrongBoard, step: Step): Finding {
  const option = OPTIONS[step.kind];
  const { canvas, expected, actual } = wrong;
  const location = (canvas.stray ?? canvas.opening).location;
  const [cell] = differences(expected, actual);
  if (actual.length !== expected.length) {
    const call = formatCall(canvas.opening);
    const message = text(
      `La opción ${option} dibuja con «${call}», y el lado debía ser ${expected.length}.`,
      `Option ${option} draws with "${call}", and the side should be ${expected.length}.`,
    );
    return { message, location: canvas.opening.location, cause: `side:${option}` };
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
    message: text(
      `En el mundo que dibuja la opción ${option}, ${es}.`,
      `In the world that option ${option} draws, ${en}.`,
    ),
    hint: step.kind === "load" ? diagnoseLoad(expected, actual) : BORDER_HINT,
    location,
    evidence: [boardEvidence(wrong, false)],
    cause: `world:${option}`,
  };
}

function explainTurn(wrong: WrongBoard, step: RunStep, cell: Cell): Finding {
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
    message: text(
      `Tras el turno ${number} (${named}), ${verdict.es}${reason.es}.`,
      `After turn ${number} (${named}), ${verdict.en}${reason.en}.`,
    ),
    hint: isMiscounted ? miscount : knowsBefore ? diagnoseTurn(before, actual, rules) : undefined,
    evidence: [boardEvidence(wrong, knowsBefore)],
    cause: isMiscounted ? "turns" : `turn:${isWrongOnBorderOnly(expected, actual) ? "border" : "cells"}`,
  };
}

function verdictOn({ expected }: WrongBoard, [row, column]: Cell): Text {
  const state = stateOf(isAlive(expected, row, column));
  return text(
    `la célula de la fila ${row + 1}, columna ${column + 1} debía estar ${state.es}`,
    `the cell at row ${row + 1}, column ${column + 1} should be ${state.en}`,
  );
}

function reasonFor(before: readonly string[], [row, column]: Cell): Text {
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
