import { type Check, text } from "pilas-grade";
import type { LifeStep } from "../dialogue/steps.ts";
import { fitSide, makeWorld } from "../model/board.ts";
import { DEFAULT_RULES, type Rules } from "../model/rules.ts";
import { fullBoard, livelyBoard } from "../model/seeded-boards.ts";
import type { Exercise, SharedRuns } from "../shared-runs.ts";
import { ownRules } from "./rules.ts";

const MODES = [1, 2] as const;
const MANY_TURNS = 121;
const BLINKER = makeWorld(fitSide(5), (row) => row === 2);
const BLOCK = makeWorld(6, (row, column) => row < 3 && column < 3);
const NOTHING = makeWorld(6, () => false);

const run = (mode: 1 | 2, turns: number, rules?: Rules): LifeStep => ({ kind: "run", mode, turns, rules });

export const NO_WORLD: Exercise = {
  id: "ejecucion.sin-mundo",
  isOurs: true,
  title: text("Sin mundo, «ejecutar» vuelve al menú", 'With no world, "run" returns to the menu'),
  hint: text(
    "Mientras no haya mundo, «ejecutar» no lee ni dibuja nada: vuelve al menú.",
    "Until there is a world, running reads nothing and draws nothing: it returns to the menu.",
  ),
  script: (random) => {
    const board = livelyBoard(random, 7);
    // The world is no mere setup here: it shows that the menu is what reads next.
    return (route) => [[{ kind: "idle" }, { ...route.world(board), isSetup: false }]];
  },
};

function modeExercise(mode: 1 | 2, title: Exercise["title"]): Exercise {
  return {
    id: `ejecucion.modo-${mode}`,
    title,
    judgesBorder: true,
    script: (random, { noOwnRules }) => {
      const runs = [
        { turns: 2 * mode + 1 + random.below(3), rules: undefined },
        { turns: 1, rules: undefined },
        { turns: 2, rules: noOwnRules ? undefined : ownRules(random) },
      ].map(({ turns, rules }) => ({ board: livelyBoard(random, 8, turns, rules), step: run(mode, turns, rules) }));
      return (route) => runs.map(({ board, step }) => [route.world(board), step]);
    },
  };
}

const EXERCISES: readonly Exercise[] = [
  modeExercise(
    1,
    text("Paso a paso, dibuja cada turno y espera a Intro", "Step by step, it draws each turn and waits for Enter"),
  ),
  modeExercise(
    2,
    text("Con solo resultados, dibuja solo el último turno", "For the result only, it draws just the last turn"),
  ),
  {
    id: "ejecucion.turnos",
    isOurs: ({ kind }) => kind !== "board",
    title: text(
      "Se juegan todos los turnos, aunque sean muchos o nada cambie",
      "Every turn is played, even if there are many or nothing changes",
    ),
    script: () => (route) => [
      [route.world(BLOCK), run(1, 4)],
      [route.world(NOTHING), run(1, 4)],
      [route.world(NOTHING), run(2, 3)],
      [route.world(BLINKER), run(2, MANY_TURNS)],
    ],
  },
  {
    id: "ejecucion.segunda",
    isOurs: true,
    title: text("Una segunda ejecución empieza donde la primera", "A second run starts where the first did"),
    hint: text(
      "Una ejecución no cambia el mundo guardado: trabaja sobre una copia, también de cada fila.",
      "A run does not change the stored world: work on a copy, and that means a copy of each row too.",
    ),
    script: (random) => {
      const board = livelyBoard(random, 8, 6);
      return (route) =>
        MODES.map((mode) => [route.world(board), { kind: "run", mode, turns: 2, isUnseen: true }, route.glance()]);
    },
  },
  {
    id: "ejecucion.olvido",
    isOurs: true,
    title: text("Una ejecución no deja nada a la siguiente", "A run leaves nothing to the next"),
    hint: text(
      `Cada ejecución empieza de cero: N significa siempre X=${DEFAULT_RULES.x}, Y=${DEFAULT_RULES.y} y Z=${DEFAULT_RULES.z}, y no queda nada de otro tablero.`,
      `Each run starts afresh: N always means X=${DEFAULT_RULES.x}, Y=${DEFAULT_RULES.y} and Z=${DEFAULT_RULES.z}, and nothing is left of another board.`,
    ),
    script: (random, { noOwnRules }) => {
      const board = livelyBoard(random, 10, 2);
      // Own rules that break are charged to the rules. A run that seems to offer none is charged here too.
      const isBroken = noOwnRules && noOwnRules.kind !== "unfollowed";
      const [first, last] = isBroken ? [] : [{ x: 5, y: 1, z: 7 }, ownRules(random)];
      return (route) => [
        [
          ...[route.world(fullBoard(fitSide(12))), route.glance(1, first)],
          ...[route.world(board), route.glance(2)],
          ...[route.world(board), route.glance(1, last)],
        ],
      ];
    },
  },
  {
    id: "ejecucion.salir",
    title: text(
      "La opción «salir» termina el programa, y ninguna otra",
      'The option "quit" ends the program, and no other does',
    ),
    script: (random) => {
      const board = livelyBoard(random, 7);
      const runs = MODES.map((mode): LifeStep => ({ kind: "run", mode, turns: 1, isUnseen: true }));
      return (route) => [[route.world(board), ...runs, { kind: "quit" }]];
    },
  },
];

export function runningChecks(shared: Pick<SharedRuns, "check">): Check[] {
  return EXERCISES.map((exercise) => shared.check(exercise));
}
