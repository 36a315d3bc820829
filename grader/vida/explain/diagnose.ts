import { type Text, text } from "pilas-grade";
import type { KnownMistake } from "../../../src/internal.ts";
import { type Board, type BoardCell, differences, isAlive, isBorder, isEmpty, makeBoard } from "../model/board.ts";
import {
  DEFAULT_RULES,
  liveNeighbours,
  livesOn,
  NEIGHBOURHOOD,
  NEIGHBOURS,
  nextBoard,
  type Rules,
} from "../model/rules.ts";

/** A turn that gave `actual`, with the inner cells that are wrong in it. */
interface WrongTurn {
  readonly before: Board;
  readonly actual: Board;
  readonly rules: Rules;
  readonly wrong: readonly BoardCell[];
}

export const BORDER_HINT = text(
  "Hay vida en el borde. La primera y la última fila y columna están siempre muertas: mira dónde empiezan y acaban los bucles.",
  "There is life on the border. The first and last rows and columns are always dead: check where the loops start and end.",
);

export function isWrongOnBorderOnly(expected: Board, actual: Board): boolean {
  return differences(expected, actual).every(([row, column]) => isBorder(expected.length, row, column));
}

/** Whether the inner cells are those of one of these boards. */
const isOneOf = (actual: Board, boards: readonly Board[]): boolean =>
  boards.some((board) => isWrongOnBorderOnly(board, actual));

/** The neighbourhoods that leave out the diagonals, or any one neighbour. */
const PARTIAL_NEIGHBOURHOODS = [
  NEIGHBOURS.filter((offset) => offset.includes(0)),
  ...NEIGHBOURS.map((left) => NEIGHBOURS.filter((offset) => offset !== left)),
];

/** From the most particular to the most general. */
const TURN_MISTAKES: readonly KnownMistake<[WrongTurn]>[] = [
  { hint: BORDER_HINT, explains: ({ wrong }) => wrong.length === 0 },
  {
    hint: text("El tablero no ha cambiado. ¿Dibujas el nuevo?", "The board has not changed. Is the new one drawn?"),
    explains: ({ before, actual }) => isOneOf(actual, [before]),
  },
  {
    hint: text(
      "Cambias el tablero sobre la marcha, y unas células ven a sus vecinas ya cambiadas. Calcula el turno en otro tablero.",
      "The board is updated in place, so some cells see neighbours that have already changed. Work the turn out on a second board.",
    ),
    explains: ({ before, actual, rules }) =>
      isOneOf(actual, [updateInPlace(before, rules, false), updateInPlace(before, rules, true)]),
  },
  {
    hint: text("Cada célula se cuenta a sí misma entre sus vecinas.", "Each cell counts itself among its neighbours."),
    explains: ({ before, actual, rules }) => isOneOf(actual, [nextBoard(before, rules, NEIGHBOURHOOD)]),
  },
  {
    hint: text(
      "Se usan las reglas por defecto y no las leídas.",
      "The default rules are used, and not those that were read.",
    ),
    explains: ({ before, actual }) => isOneOf(actual, [nextBoard(before, DEFAULT_RULES)]),
  },
  {
    hint: text(
      "No se cuentan las 8 vecinas. Revisa las de los lados y las de las diagonales.",
      "Not all 8 neighbours are counted. Check those on each side and on each diagonal.",
    ),
    explains: ({ before, actual, rules }) =>
      PARTIAL_NEIGHBOURHOODS.some((offsets) => isOneOf(actual, [nextBoard(before, rules, offsets)])),
  },
  {
    hint: text(
      "Solo fallan células pegadas al borde. Revisa dónde empiezan y acaban los bucles.",
      "Only cells next to the border are wrong. Check where the loops start and end.",
    ),
    explains: ({ before, wrong }) =>
      wrong.length > 1 &&
      [1, before.length - 2].some((edge) => [0, 1].some((axis) => wrong.every((cell) => cell[axis] === edge))),
  },
  {
    hint: text(
      "Solo fallan células que estaban vivas. Revisa cuándo sobrevive una: con entre Y y Z vecinas, ambos incluidos.",
      "Only cells that were alive are wrong. Check when one survives: with Y to Z neighbours, both included.",
    ),
    explains: ({ before, wrong }) => wrong.every(([row, column]) => isAlive(before, row, column)),
  },
  {
    hint: text(
      "Solo fallan células que estaban muertas. Revisa cuándo nace una: con exactamente X vecinas.",
      "Only cells that were dead are wrong. Check when one is born: with exactly X neighbours.",
    ),
    explains: ({ before, wrong }) => !wrong.some(([row, column]) => isAlive(before, row, column)),
  },
];

const FOLLOW_A_CELL = text(
  "Sigue a mano una célula marcada: cuenta sus 8 vecinas en el tablero de antes y aplica las reglas.",
  "Follow a marked cell by hand: count its 8 neighbours on the board before, and apply the rules.",
);

/** The likely reason why a turn on `before` gave `actual`. */
export function diagnoseTurn(before: Board, actual: Board, rules: Rules): Text {
  const all = differences(nextBoard(before, rules), actual);
  const wrong = all.filter(([row, column]) => !isBorder(before.length, row, column));
  return TURN_MISTAKES.find(({ explains }) => explains({ before, actual, rules, wrong }))?.hint ?? FOLLOW_A_CELL;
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
  const suspicions: (readonly [Board, Text])[] = [
    [
      moved((row, column) => [column, row]),
      text("Las filas y las columnas están intercambiadas.", "Rows and columns are swapped."),
    ],
    ...NEIGHBOURS.map(([down, right]) => [moved((row, column) => [row + down, column + right]), shifted] as const),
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
