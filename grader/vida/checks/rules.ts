import { type Check, type Random, text, UserError } from "pilas-grade";
import { isBreak } from "../dialogue/deviation.ts";
import type { Cells } from "../dialogue/judge.ts";
import type { CaseWriter } from "../dialogue/referee.ts";
import type { GoldenWorld } from "../games.ts";
import { type Board, isAlive, isBorder, MAX_SIDE, MIN_SIDE, makeWorld } from "../model/board.ts";
import { DEFAULT_RULES, type Rules } from "../model/rules.ts";
import { everyCount, everyNeighbourhood, fullBoard, livelyBoard, randomBoard } from "../model/seeded-boards.ts";
import type { Exercise, SharedRuns } from "../shared-runs.ts";

/** Both ends of each range, with Y and Z equal and far apart. */
const EXTREME_RULES: readonly Rules[] = [
  { x: 0, y: 8, z: 8 },
  { x: 8, y: 0, z: 0 },
  { x: 1, y: 0, z: 8 },
];

const BIRTH_AND_SURVIVAL: readonly Exercise[] = [
  {
    id: "reglas.nacimiento",
    title: text(
      "Una célula muerta nace con X vecinas, y con ninguna otra cuenta",
      "A dead cell is born with X neighbours, and with no other number",
    ),
    only: "dead",
    script: (random) => oneTurn(everyCount(random)),
  },
  {
    id: "reglas.supervivencia",
    title: text("Una célula viva sigue viva con entre Y y Z vecinas", "A live cell lives on with Y to Z neighbours"),
    only: "alive",
    script: (random) => oneTurn(everyCount(random)),
  },
];

const EXERCISES: readonly Exercise[] = [
  {
    id: "reglas.simultanea",
    title: text("En un turno cambian todas las células a la vez", "In a turn, all cells change at once"),
    script: (random) => oneTurn([8, 9].map((side) => livelyBoard(random, side))),
  },
  {
    id: "reglas.vecindarios",
    title: text("Los 512 vecindarios, con las reglas por defecto", "All 512 neighbourhoods, under the default rules"),
    script: (random) => oneTurn(everyNeighbourhood(random)),
  },
  {
    id: "reglas.propias",
    title: text("Los 512 vecindarios, con reglas propias", "All 512 neighbourhoods, under rules of one's own"),
    script: (random) => {
      const small = oneTurn(everyCount(random), [{ x: 4 + random.below(2), y: 3, z: 6 + random.below(2) }]);
      const all = oneTurn(everyNeighbourhood(random), [ownRules(random)]);
      return (route) => [...small(route), ...all(route)];
    },
  },
  {
    id: "reglas.extremos",
    isOurs: isBreak,
    title: text("X, Y y Z pueden valer 0 y 8", "X, Y and Z can be 0 and 8"),
    script: (random) => oneTurn(everyCount(random), EXTREME_RULES),
  },
  {
    id: "reglas.borde",
    title: text("El borde sigue muerto por los cuatro lados", "The border stays dead on all four sides"),
    judgesBorder: true,
    script: (random) => {
      // A ring gives each border cell 1, 2 or 3 neighbours. A second turn shows life that was stored but not drawn.
      const board = ring(7 + random.below(3));
      const rules = [undefined, { ...DEFAULT_RULES, x: 1 }, { ...DEFAULT_RULES, x: 2 }];
      return (route) => [1, 2].flatMap((turns) => rules.map((own) => [route.world(board), route.glance(turns, own)]));
    },
  },
  {
    id: "reglas.lados",
    title: text(
      `Las reglas valen con lado ${MIN_SIDE} y con lado ${MAX_SIDE}`,
      `The rules hold with side ${MIN_SIDE} and with side ${MAX_SIDE}`,
    ),
    judgesBorder: true,
    script: (random) => {
      const corners = [1, 2].flatMap((y) =>
        [1, 2].map((x) => makeWorld(MIN_SIDE, (row, column) => row !== y || column !== x)),
      );
      const pair = makeWorld(MIN_SIDE, (row) => row === 1);
      const parts = [randomBoard(random, MAX_SIDE, 20), ring(MAX_SIDE)];
      const large = makeWorld(MAX_SIDE, (row, column) => parts.some((part) => isAlive(part, row, column)));
      const boards = [...corners, pair, fullBoard(MIN_SIDE), large];
      return (route) => boards.map((board) => [route.world(board), route.glance()]);
    },
  },
];

export function ruleChecks(shared: Pick<SharedRuns, "ruleCheck">, games: readonly GoldenWorld[]): Check[] {
  const exercises = [...BIRTH_AND_SURVIVAL, ...EXERCISES, ...games.map(gameExercise)];
  const repeated = exercises.find(({ id }, at) => exercises.findIndex((other) => other.id === id) < at);
  if (!repeated) return judgedApart(shared, exercises);
  throw new UserError(
    text(
      `Ya hay una prueba llamada ${repeated.id}: da otro nombre al fichero de tu mundo.`,
      `There is already a check called ${repeated.id}: give your world's file another name.`,
    ),
  );
}

/** A wrong birth or survival is charged where those are the point. The checks of the edges then judge only the rest. */
function judgedApart(shared: Pick<SharedRuns, "ruleCheck">, exercises: readonly Exercise[]): Check[] {
  const [birth, survival] = BIRTH_AND_SURVIVAL.map((exercise) => shared.ruleCheck(exercise)) as [Check, Check];
  const stillRight = async (): Promise<Cells[]> => [
    ...((await birth.run()).status === "fail" ? [] : (["dead"] as const)),
    ...((await survival.run()).status === "fail" ? [] : (["alive"] as const)),
  ];
  const others = exercises.slice(BIRTH_AND_SURVIVAL.length).map((exercise) => {
    if (!/^reglas\.(borde|lados|extremos)$/.test(exercise.id)) return shared.ruleCheck(exercise);
    const only = async (): Promise<Cells | undefined> => {
      const [right, other] = await stillRight();
      // A program that gets neither right earns nothing by an empty border.
      return right && !other ? (exercise.id === "reglas.borde" ? "border" : right) : undefined;
    };
    return shared.ruleCheck({ ...exercise, only });
  });
  return others.toSpliced(2, 0, birth, survival);
}

/** X, Y and Z all differ from each other and from the defaults, and X is not between the others. */
export function ownRules(random: Random): Rules {
  return random.pick([
    { x: 2, y: 4, z: 5 },
    { x: 2, y: 4, z: 6 },
    { x: 2, y: 5, z: 7 },
    { x: 1, y: 4, z: 5 },
    { x: 1, y: 3, z: 4 },
  ]);
}

/** A fixed world could be learned by heart, so a seeded one goes with it. */
function gameExercise({ name, file: { title, world, turns, rules } }: GoldenWorld): Exercise {
  return {
    id: `reglas.${name}`,
    title,
    judgesBorder: true,
    script: (random) => {
      const seeded = livelyBoard(random, 8, 2, rules);
      return (route) => [
        [route.world(world), route.glance(turns, rules)],
        [route.world(seeded), route.glance(2, rules)],
      ];
    },
  };
}

function oneTurn(boards: readonly Board[], rules: readonly (Rules | undefined)[] = [undefined]): CaseWriter {
  return (route) => rules.flatMap((own) => route.worlds(boards).map((world) => [world, route.glance(1, own)]));
}

/** Life on every cell that touches the border. */
function ring(side: number): Board {
  return makeWorld(side, (row, column) => isBorder(side - 2, row - 1, column - 1));
}
