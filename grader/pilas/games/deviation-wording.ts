import { type Call, formatCall, type Location, type Text, text } from "pilas-grade";
import { columnDrawn } from "../model/display.ts";
import { wellCalls } from "../model/golden-trace.ts";
import { COLUMNS, ONE_TOO_MANY, ROWS, same } from "../model/rules.ts";
import { falling, inverts } from "../model/script.ts";
import type { TetrisMistake, TetrisStep } from "./referee.ts";
import { isNearTheTop, wellMistake } from "./well-mistakes.ts";

interface DeviationWording {
  /** Equal for failures that have one cause. */
  readonly name: string;
  /** Follows "On move 3, ". */
  readonly what: Text;
  readonly hint: Text;
  readonly location?: Location | undefined;
}

export const BAD_COLUMN_HINT = text(
  `Una columna que no es de 1 a ${COLUMNS.length} hay que volver a pedirla.`,
  `A column that is not 1 to ${COLUMNS.length} must be asked for again.`,
);

const TOOK_BAD_COLUMN = { name: "took-bad-column", hint: BAD_COLUMN_HINT };

type NamedHint = Pick<DeviationWording, "name" | "hint"> & Partial<DeviationWording>;

export function describeDeviation(kind: TetrisMistake["kind"], step: TetrisStep): DeviationWording {
  const lastShow = step.calls.findLast(({ name }) => name === "PintaPieza")?.location;
  switch (kind) {
    case "well":
      return {
        ...wellMistake(step),
        what: text("el pozo no es el esperado", "the well is not the expected one"),
        location: firstStrayCall(step)?.location,
      };
    case "score":
      return {
        name: "score",
        what: text(
          `el marcador muestra ${step.actual.score.slice(0, 20)} en vez de ${step.expected.score}`,
          `the score shows ${step.actual.score.slice(0, 20)} instead of ${step.expected.score}`,
        ),
        hint: text(
          "Cada partida empieza en 0, cada pareja suma un punto, y PintaPieza recibe siempre el total al día.",
          "Each game starts at 0, each match adds one point, and PintaPieza is always given the current total.",
        ),
        location: lastShow,
      };
    case "piece":
    case "inverted-piece":
      return { what: piecesDiffer(step), ...pieceMistake(kind, step), location: lastShow };
    case "ended":
      return {
        ...earlyEndMistake(step),
        what: text("el programa termina y la partida no ha acabado", "the program ends, and the game is not over"),
      };
    case "refused":
      // A program that thinks the game is over asks about another, and never takes the piece.
      return { name: kind, ...PLAIN_DEVIATIONS[kind], ...(isNearTheTop(step) ? ENDS_TOO_SOON : {}) };
    case "no-stack":
      return { name: kind, ...PLAIN_DEVIATIONS[kind], ...(isTypingBadColumns(step) ? TOOK_BAD_COLUMN : {}) };
    default:
      return { name: kind, ...PLAIN_DEVIATIONS[kind] };
  }
}

const PLAYED_ON = {
  what: text("la partida debía acabar y el programa sigue", "the game should be over, and the program goes on"),
  hint: text(
    `La partida acaba cuando un carácter sería el ${ONE_TOO_MANY.es} de su columna. Si después no se quiere otra, el programa debe terminar.`,
    `The game ends when a character would be the ${ONE_TOO_MANY.en} of its column. Told N after that, the program must end, and so it must on any other way to say no.`,
  ),
};

const PLAIN_DEVIATIONS = {
  refused: {
    what: text(
      "el programa vuelve a preguntar sin soltar la pieza",
      "the program asks again without dropping the piece",
    ),
    hint: text(
      `Valen todas las columnas de 1 a ${COLUMNS.length}.`,
      `Every column from 1 to ${COLUMNS.length} is valid.`,
    ),
  },
  "no-second-game": {
    what: text(
      "el programa ofrece otra partida y termina cuando se le pide",
      "the program offers another game, and ends when asked for one",
    ),
    hint: text(
      "Mira la condición del bucle que repite las partidas.",
      "Check the condition of the loop that repeats the games.",
    ),
  },
  "played-on": PLAYED_ON,
  "not-cleared": {
    what: text(
      "acaba la partida, y la siguiente empieza con el pozo sin borrar",
      "the game ends, and the next one starts without erasing the well",
    ),
    hint: text("Cada partida empieza llamando a PintaVacio.", "Each game starts by calling PintaVacio."),
  },
  "no-stack": {
    what: text(
      "una operación de pila recibe algo que no es una pila",
      "a stack operation is given something that is not a stack",
    ),
    hint: text(
      `Las ${COLUMNS.length} pilas se crean con CREAR_PILA antes de usarlas. Si están en un vector que empieza en 0, la columna ${COLUMNS.length} no es la posición ${COLUMNS.length}.`,
      `All ${COLUMNS.length} stacks are made with CREAR_PILA before use. If they are in an array that starts at 0, column ${COLUMNS.length} is not index ${COLUMNS.length}.`,
    ),
  },
};

const ENDS_TOO_SOON = {
  name: "ends-too-soon",
  hint: text(
    `En una columna caben ${ROWS} caracteres: solo el que sería el ${ONE_TOO_MANY.es} acaba la partida. Las parejas y las partidas nuevas hacen sitio.`,
    `A column holds ${ROWS} characters: only one that would be the ${ONE_TOO_MANY.en} ends the game. Matches and new games make room.`,
  ),
};

function earlyEndMistake(step: TetrisStep): NamedHint {
  if (isTypingBadColumns(step)) return TOOK_BAD_COLUMN;
  if (isNearTheTop(step)) return ENDS_TOO_SOON;
  return {
    name: "ended",
    hint: text(
      "Los turnos siguen hasta que un carácter no cabe. Mira la condición del bucle del juego, y cualquier otra salida.",
      "Turns go on until a character does not fit. Check the condition of the game's loop, and any other way out of it.",
    ),
  };
}

function pieceMistake(kind: "piece" | "inverted-piece", step: TetrisStep): NamedHint {
  const { position, expected, actual } = step;
  if (kind === "inverted-piece" && position) {
    if (isTypingBadColumns(step)) return TOOK_BAD_COLUMN;
    const hint = inverts(position.move)
      ? text(
          "Al pedir que se invierta, la pieza se da la vuelta y se muestra otra vez antes de pedir la columna.",
          "When asked to invert, the piece is reversed and shown again before the column is asked for.",
        )
      : text(
          "Con N, o como se diga que no, la pieza se queda como está.",
          "On N, the piece stays as it is, and so it does on any other way to say no.",
        );
    return { name: "inversion", hint };
  }
  if (same(actual.piece, expected.piece.toReversed())) {
    return {
      name: "upside-down",
      hint: text(
        "La pieza se muestra del revés: PintaPieza recibe primero el carácter de abajo.",
        "The piece is shown upside down: PintaPieza takes the bottom character first.",
      ),
    };
  }
  if (position && same(actual.piece, falling(position.move)) && isNearTheTop(step)) {
    const what = text("no sale otra pieza, y la partida no ha acabado", "no new piece comes, and the game is not over");
    return { ...ENDS_TOO_SOON, what };
  }
  return {
    name: "piece",
    hint: text(
      "Cada turno pide una pieza nueva y la muestra entera con PintaPieza antes de preguntar.",
      "Each turn takes a new piece and shows all of it with PintaPieza before asking anything.",
    ),
  };
}

function piecesDiffer({ expected, actual }: TetrisStep): Text {
  const [wanted, shown] = [expected.piece.join(""), actual.piece.join("").slice(0, 30)];
  return text(
    `la pieza en pantalla es «${shown}» y debía ser «${wanted}»`,
    `the piece on the screen is "${shown}" and should be "${wanted}"`,
  );
}

/** Whether the last thing typed was a column that had to be refused. */
export function isTypingBadColumns({ position, calls }: TetrisStep): boolean {
  const answers = calls.filter(({ name }) => name === "Leer").length;
  return position !== undefined && answers > 1 && answers <= position.move.badColumns.length + 1;
}

function firstStrayCall({ calls, expectedCalls }: TetrisStep): Call | undefined {
  const changesWell = (call: Call): boolean => columnDrawn(call) !== undefined || call.name === "PintaVacio";
  const expected = expectedCalls().filter(changesWell).map(formatCall);
  const made = wellCalls(calls).filter(changesWell);
  return made.find((call, at) => formatCall(call) !== expected[at]) ?? made.at(-1);
}
