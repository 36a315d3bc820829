import { type Text, text } from "pilas-grade";
import type { KnownMistake } from "../../../src/internal.ts";
import { columnDrawn } from "../model/display.ts";
import { COLUMNS, columnOf, drop, ROWS, same, sameWell } from "../model/rules.ts";
import { falling, inverts, type Position } from "../model/script.ts";
import { situationsOf } from "../model/situations.ts";
import type { TetrisStep } from "./referee.ts";

interface WellMistake extends KnownMistake<[TetrisStep, Position]> {
  /** Mistakes with one name are explained once. */
  readonly name: string;
}

const erasures = ({ calls }: TetrisStep): number => calls.filter(({ name }) => name === "Anular").length;
const drawnColumn = ({ actual }: TetrisStep, { move }: Position): readonly string[] =>
  columnOf(actual.well, move.column);
const fellReversed = ({ actual }: TetrisStep, { before, move }: Position): boolean =>
  !sameWell(actual.well, before) && sameWell(actual.well, drop(before, falling(move).toReversed(), move.column).well);

/** Whether the move is within a piece of the top, where a program may take the column for full. */
export function isNearTheTop({ position }: TetrisStep): boolean {
  if (!position) return false;
  return [position.before, position.drop.well].some((well) => columnOf(well, position.move.column).length > ROWS - 3);
}

/** From the most particular to the most general: the first that explains the well is the one named. */
const MISTAKES: readonly WellMistake[] = [
  {
    name: "took-bad-column",
    hint: text(
      `Una columna que no es de 1 a ${COLUMNS.length} se dio por buena. Hay que volver a pedirla hasta que lo sea.`,
      `A column that is not 1 to ${COLUMNS.length} was accepted. It must be asked for again until it is.`,
    ),
    explains: ({ calls }, { move }) => calls.filter(({ name }) => name === "Leer").length < move.badColumns.length + 2,
  },
  {
    name: "reversed",
    hint: text(
      "La pieza se ve invertida, pero cayó como estaba. Debe caer la pieza que hay en pantalla.",
      "The piece is shown inverted, but it fell as it was before. The piece on the screen is the one that must fall.",
    ),
    explains: (step, position) => inverts(position.move) && fellReversed(step, position),
  },
  {
    name: "reversed",
    hint: text(
      "La pieza entró empezando por arriba. El primer carácter es el de abajo, y es el primero que cae.",
      "The piece went in top first. Its first character is the bottom one, and that one falls first.",
    ),
    explains: fellReversed,
  },
  {
    name: "sideways",
    hint: text(
      "Se borró algo de la columna de al lado. Un carácter solo se compara con la cima de su propia columna.",
      "Something was erased in the next column. A character is compared only with the top of its own column.",
    ),
    explains: ({ calls }, { move, drop }) =>
      drop.points === 0 &&
      calls.some((call) => call.name === "Anular" && Math.abs((columnDrawn(call) ?? 0) - move.column) === 1),
  },
  {
    name: "other-column",
    hint: text(
      `Se dibujó en otra columna. Pintar y Anular las cuentan de 1 a ${COLUMNS.length}, igual que el jugador.`,
      `It drew in another column. Pintar and Anular count columns from 1 to ${COLUMNS.length}, as the player does.`,
    ),
    explains: ({ calls }, { move }) =>
      calls.some((call) => (columnDrawn(call) ?? move.column) !== move.column) &&
      !calls.some(({ name }) => name === "PintaVacio"),
  },
  {
    name: "erased-well",
    hint: text(
      "Han cambiado otras columnas. PintaVacio borra todo el pozo: es solo para empezar una partida.",
      "Other columns changed. PintaVacio erases the whole well: it is only for starting a game.",
    ),
    explains: ({ calls }, { drop }) => !drop.overflows && calls.some(({ name }) => name === "PintaVacio"),
  },
  {
    name: "past-overflow",
    hint: text(
      "La partida acaba con el carácter que no cabe. El resto de la pieza ya no cae ni empareja.",
      "The game ends with the character that does not fit. The rest of the piece neither falls nor matches.",
    ),
    explains: (step, position) =>
      situationsOf(position).includes("match-after-overflow") && erasures(step) > position.drop.points,
  },
  {
    name: "ends-too-soon",
    hint: text(
      `Faltan caracteres que sí cabían. Caen de uno en uno, en una columna caben ${ROWS}, y cada pareja deja un hueco.`,
      `Characters that did fit are missing. They fall one at a time, a column holds ${ROWS}, and each match makes room.`,
    ),
    explains(step, position) {
      const { points, well } = position.drop;
      const drawn = drawnColumn(step, position);
      const stopsShort =
        erasures(step) === points && same(drawn, columnOf(well, position.move.column).slice(0, drawn.length));
      return stopsShort && (points === 0 || isNearTheTop(step));
    },
  },
  {
    name: "leftover",
    hint: text(
      "Emparejó con algo de la partida anterior. Una partida nueva empieza con todas las pilas vacías.",
      "It matched something from the previous game. A new game starts with every stack empty.",
    ),
    explains: (_, position) => situationsOf(position).includes("leftover"),
  },
  {
    name: "false-match",
    hint: text(
      "Se borró algo sin haber pareja. Un carácter solo se compara con la cima de su propia columna, cada columna tiene su propia pila, y esta debe cambiar siempre que cambie el dibujo.",
      "Something was erased without a match. A character is compared only with the top of its own column, each column has its own stack, and that stack must change whenever the picture does.",
    ),
    explains: (step, { drop }) => drop.points === 0 && erasures(step) > 0,
  },
  {
    name: "missed-match",
    hint: text(
      "No se borró la pareja. Un carácter igual a la cima la quita de la pila y de la pantalla, y todo el que se queda debe entrar en la pila.",
      "The match was not erased. A character equal to the top takes it off the stack and off the screen, and every one that stays must go on the stack.",
    ),
    explains: (step, { drop }) => drop.points > 0 && erasures(step) === 0,
  },
  {
    name: "match-remains",
    hint: text(
      "En una pareja desaparecen los dos: la cima y el carácter que cae.",
      "In a match both vanish: the top and the falling character.",
    ),
    explains: (step, position) =>
      position.drop.points > 0 && drawnColumn(step, position).slice(-3).join("") === falling(position.move).join(""),
  },
  {
    name: "no-cascade",
    hint: text(
      "Una pareja quita la cima de la pila, y el siguiente carácter se encuentra con la nueva cima: puede emparejar también, o quedarse.",
      "A match takes the top off the stack, and the next character meets the new top: it may match too, or stay.",
    ),
    explains: (_, { drop }) => drop.points > 0,
  },
];

const DIRTY_START = {
  name: "dirty-start",
  hint: text("Una partida empieza con el pozo vacío.", "A game starts with an empty well."),
};

const UNKNOWN = {
  name: "well",
  hint: text(
    `Compara las llamadas: cada uno de los tres caracteres se pinta, por orden, en la columna elegida (1 a ${COLUMNS.length}).`,
    `Compare the calls: each of the three characters is painted, in order, in the chosen column (1 to ${COLUMNS.length}).`,
  ),
};

/** The likeliest reason why the well is not what the rules give. */
export function wellMistake(step: TetrisStep): { readonly name: string; readonly hint: Text } {
  const { position } = step;
  return position ? (MISTAKES.find(({ explains }) => explains(step, position)) ?? UNKNOWN) : DIRTY_START;
}
