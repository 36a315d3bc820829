import { type Text, text } from "pilas-grade";
import { type Board, type Cell, differences, isAlive, isBorder, isEmpty, makeBoard } from "../model/board.ts";
import {
  DEFAULT_RULES,
  liveNeighbours,
  livesOn,
  NEIGHBOURHOOD,
  NEIGHBOURS,
  nextBoard,
  type Rules,
} from "../model/rules.ts";

/** A board that a known mistake would give, and the hint for it. */
type Suspicion = readonly [Board, Text];

export const BORDER_HINT = text(
  "Hay vida en el borde. La primera y la última fila y columna están siempre muertas: mira dónde empiezan y acaban los bucles.",
  "There is life on the border. The first and last rows and columns are always dead: check where the loops start and end.",
);

export function isWrongOnBorderOnly(expected: Board, actual: Board): boolean {
  return differences(expected, actual).every(([row, column]) => isBorder(expected.length, row, column));
}

/** The likely reason why a turn on `before` gave `actual`. */
export function diagnoseTurn(before: Board, actual: Board, rules: Rules): Text {
  const expected = nextBoard(before, rules);
  if (isWrongOnBorderOnly(expected, actual)) return BORDER_HINT;
  const match = turnSuspicions(before, rules).find(([board]) => isWrongOnBorderOnly(board, actual));
  if (match) return match[1];

  const wrong = differences(expected, actual).filter(([row, column]) => !isBorder(before.length, row, column));
  const edges = [1, before.length - 2];
  if (wrong.length > 1 && edges.some((edge) => [0, 1].some((axis) => wrong.every((cell) => cell[axis] === edge)))) {
    return text(
      "Solo fallan células pegadas al borde. Revisa dónde empiezan y acaban los bucles.",
      "Only cells next to the border are wrong. Check where the loops start and end.",
    );
  }
  const wereAlive = wrong.map(([row, column]) => isAlive(before, row, column));
  if (wereAlive.every(Boolean)) {
    return text(
      "Solo fallan células que estaban vivas. Revisa cuándo sobrevive una: con entre Y y Z vecinas, ambos incluidos.",
      "Only cells that were alive are wrong. Check when one survives: with Y to Z neighbours, both included.",
    );
  }
  if (!wereAlive.some(Boolean)) {
    return text(
      "Solo fallan células que estaban muertas. Revisa cuándo nace una: con exactamente X vecinas.",
      "Only cells that were dead are wrong. Check when one is born: with exactly X neighbours.",
    );
  }
  return text(
    "Sigue a mano una célula marcada: cuenta sus 8 vecinas en el tablero de antes y aplica las reglas.",
    "Follow a marked cell by hand: count its 8 neighbours on the board before, and apply the rules.",
  );
}

function turnSuspicions(before: Board, rules: Rules): Suspicion[] {
  const counting = (offsets: readonly Cell[]): Board => nextBoard(before, rules, offsets);
  const inPlace = text(
    "Cambias el tablero sobre la marcha, y unas células ven a sus vecinas ya cambiadas. Calcula el turno en otro tablero.",
    "The board is updated in place, so some cells see neighbours that have already changed. Work the turn out on a second board.",
  );
  const partial = text(
    "No se cuentan las 8 vecinas. Revisa las de los lados y las de las diagonales.",
    "Not all 8 neighbours are counted. Check those on each side and on each diagonal.",
  );
  return [
    [before, text("El tablero no ha cambiado. ¿Dibujas el nuevo?", "The board has not changed. Is the new one drawn?")],
    [updateInPlace(before, rules, false), inPlace],
    [updateInPlace(before, rules, true), inPlace],
    [
      counting(NEIGHBOURHOOD),
      text("Cada célula se cuenta a sí misma entre sus vecinas.", "Each cell counts itself among its neighbours."),
    ],
    [
      nextBoard(before, DEFAULT_RULES),
      text(
        "Se usan las reglas por defecto y no las leídas.",
        "The default rules are used, and not those that were read.",
      ),
    ],
    [counting(NEIGHBOURS.filter((offset) => offset.includes(0))), partial],
    ...NEIGHBOURS.map((left): Suspicion => [counting(NEIGHBOURS.filter((offset) => offset !== left)), partial]),
  ];
}

function updateInPlace(before: Board, rules: Rules, byColumns: boolean): Board {
  const board = [...before];
  for (let outer = 1; outer < board.length - 1; outer++) {
    for (let inner = 1; inner < board.length - 1; inner++) {
      const [row, column] = byColumns ? [inner, outer] : [outer, inner];
      const lives = livesOn(isAlive(board, row, column), liveNeighbours(board, row, column), rules);
      board[row] = [...(board[row] ?? "")].with(column, lives ? "1" : "0").join("");
    }
  }
  return board;
}

/** The likely reason why loading drew `actual`. */
export function diagnoseLoad(expected: Board, actual: Board): Text {
  const moved = (from: (row: number, column: number) => [number, number]): Board =>
    makeBoard(expected.length, (row, column) => isAlive(expected, ...from(row, column)));
  const shifted = text(
    "El tablero sale desplazado. La primera línea del fichero es el lado, y PintaCelula cuenta desde 1.",
    "The board is shifted. The file's first line is the side, and PintaCelula counts from 1.",
  );
  const suspicions: Suspicion[] = [
    [
      moved((row, column) => [column, row]),
      text("Las filas y las columnas están intercambiadas.", "Rows and columns are swapped."),
    ],
    ...NEIGHBOURS.map(([down, right]): Suspicion => [moved((row, column) => [row + down, column + right]), shifted]),
  ];
  if (isWrongOnBorderOnly(expected, actual)) return BORDER_HINT;
  const match = suspicions.find(([board]) => !isEmpty(actual) && isWrongOnBorderOnly(board, actual));
  return (
    match?.[1] ??
    text(
      "Cada célula interior debe tomar su valor del fichero, sin que quede nada del mundo anterior.",
      "Every inner cell must take its value from the file, with nothing left of the old world.",
    )
  );
}
