import { type Check, type Finding, fail, note, type Outcome, pass, type Random, type Text, text } from "pilas-grade";
import type { LifeStep, StepList } from "../dialogue/steps.ts";
import { typedEvidence } from "../explain/evidence.ts";
import { GridReader } from "../grids/grid-reader.ts";
import { chanceGiven } from "../keys/keys.ts";
import { type Board, fitSide, MAX_SIDE, MIN_SIDE, picture } from "../model/board.ts";
import { isPlausible } from "../model/chance.ts";
import { livelyBoard } from "../model/seeded-boards.ts";
import { FIRST_CHECK, type SharedRuns } from "../shared-runs.ts";

/** Large, for many cells a world, and yet not the largest: refusing that one is charged to `mundo.lado` alone. */
const SAMPLE_SIDE = MAX_SIDE - 1;
/** The search for a bug repeats a failure hundreds of times, so it uses small worlds where they show it. */
const SMALL_SAMPLE_SIDE = 7;

interface ChanceSample {
  readonly percent: number;
  readonly worlds: number;
}

/** Says what is wrong with some worlds of one probability, given as their inner rows. */
type ChanceTest = (
  worlds: readonly Board[],
  percent: number,
) => Pick<Finding, "message" | "hint" | "cause"> | undefined;

const create = (side: number, percent: number): LifeStep => ({ kind: "random", side, percent });

export function worldChecks(shared: SharedRuns): Check[] {
  return [
    menuCheck(shared),
    withWholeBoard(
      shared,
      shared.check({
        id: "mundo.lado",
        title: text("El mundo al azar tiene el lado pedido", "The random world has the side asked for"),
        script: (random) => {
          const sides = [fitSide(7 + random.below(6)), MIN_SIDE, MAX_SIDE];
          return () => sides.map((side) => [create(side, 25)]);
        },
      }),
    ),
    shared.check({
      id: "mundo.borde",
      title: text("El borde del mundo al azar está muerto", "The random world's border is dead"),
      judgesBorder: true,
      script: (random) => {
        const side = 6 + random.below(3);
        return () => [[create(side, 100)], [create(side + 3, 100)]];
      },
    }),
    chanceCheck(shared, {
      id: "mundo.extremos",
      title: text(
        "Con probabilidad 0 no vive nada, y con 100, todo",
        "With probability 0 nothing lives, and with 100 all does",
      ),
      samples: () => [
        { percent: 0, worlds: 8 },
        { percent: 100, worlds: 4 },
      ],
      test: testDensity,
    }),
    chanceCheck(shared, {
      id: "mundo.densidad",
      title: text("La cantidad de vida sigue a la probabilidad", "The amount of life follows the probability"),
      samples: (random) => [
        { percent: 5, worlds: 8 },
        { percent: 25 + random.below(10), worlds: 3 },
        { percent: 70 + random.below(10), worlds: 2 },
      ],
      test: testDensity,
    }),
    chanceCheck(shared, {
      id: "mundo.azar",
      title: text("Cada célula se sortea por separado", "Each cell is drawn on its own"),
      samples: () => [{ percent: 50, worlds: 2 }],
      test: testIndependence,
    }),
    shared.check({
      id: "mundo.guarda",
      title: text(
        "El mundo dibujado se guarda en lugar del anterior",
        "The world drawn is stored in place of the old one",
      ),
      hint: text(
        "La ejecución debe partir del último mundo dibujado, sin que quede nada del anterior, tampoco en su borde.",
        "A run must start from the world last drawn, with nothing left of the old one, not even on its border.",
      ),
      judgesBorder: true,
      script: (random, { sources }) => {
        const loaded: LifeStep = { kind: "load", board: livelyBoard(random, 8) };
        return (route): StepList[] => [
          [create(fitSide(11), 95), create(9, 45), route.glance()],
          [create(9, 45), create(10, 0), route.glance()],
          ...(sources.includes("load") ? [[loaded, create(9, 45), route.glance()]] : []),
        ];
      },
    }),
    randomizeCheck(shared),
  ];
}

/** A program that prints its own boards may leave the border out, but not one side of it. */
function withWholeBoard(shared: SharedRuns, check: Check): Check {
  return {
    ...check,
    async run() {
      const outcome = await check.run();
      const { top, bottom, left, right } = (await shared.keys()).reader?.stencil(GridReader.TRIAL_SIDE)?.shows ?? {};
      if (outcome.status !== "pass" || (top === bottom && (!top || !left || right))) return outcome;
      return fail({
        message: text(
          "Al tablero que se ve le falta una fila o una columna del borde.",
          "The board that is shown lacks a row or a column of its border.",
        ),
        hint: text(
          "Mira dónde empiezan y acaban los bucles que lo escriben.",
          "Check where the loops that print it start and end.",
        ),
      });
    },
  };
}

function menuCheck(shared: SharedRuns): Check {
  return {
    id: FIRST_CHECK,
    title: text("El programa atiende al menú y dibuja un mundo", "The program follows the menu and draws a world"),
    async run() {
      const { problem } = shared.program();
      if (problem) return fail(problem);
      const { noWorld } = await shared.survey();
      return shared.outcomeOf(noWorld, undefined, true);
    },
  };
}

interface ChanceExercise {
  readonly id: string;
  readonly title: Text;
  readonly samples: (random: Random) => readonly ChanceSample[];
  readonly test: ChanceTest;
}

function chanceCheck(shared: SharedRuns, { id, title, samples, test }: ChanceExercise): Check {
  async function run(locate: boolean, side = SAMPLE_SIDE): Promise<Outcome> {
    const keys = await shared.keys();
    const given = samples(shared.random(id)).map((sample) => ({
      ...sample,
      percent: chanceGiven(keys, sample.percent),
    }));
    const wanted = given.filter(({ percent }, at) => given.findIndex((other) => other.percent === percent) === at);
    const steps = wanted.flatMap(({ percent, worlds }) => Array<LifeStep>(worlds).fill(create(side, percent)));
    const { scenes, deviation } = await (await shared.referee(id)).watch(steps, locate);
    if (deviation) return shared.outcomeOf(deviation);
    for (const { percent } of wanted) {
      const own = scenes.filter(({ step }) => step.kind === "random" && step.percent === percent);
      const canvases = own.flatMap(({ drawings }) => drawings.at(-1)?.canvas ?? []);
      const flaw = test(
        canvases.map(({ board }) => board.slice(1, -1).map((row) => row.slice(1, -1))),
        percent,
      );
      if (!flaw) continue;
      const lines = picture(canvases[0]?.board ?? []);
      const first = {
        kind: "code",
        title: text("El primero de esos mundos", "The first of those worlds"),
        lines,
      } as const;
      return fail({
        ...flaw,
        location: canvases[0]?.opening.location,
        evidence: [...typedEvidence(own.slice(0, 1)), first],
      });
    }
    return pass();
  }
  return {
    id,
    title,
    needs: [FIRST_CHECK],
    async run() {
      const passesWith = (side: number) => async (): Promise<boolean> => (await run(false, side)).status === "pass";
      if (await passesWith(SAMPLE_SIDE)()) return pass();
      const outcome = await run(true);
      const isSeenSmall = !(await passesWith(SMALL_SAMPLE_SIDE)());
      return { ...outcome, retry: outcome.retry ?? passesWith(isSeenSmall ? SMALL_SAMPLE_SIDE : SAMPLE_SIDE) };
    },
  };
}

const testDensity: ChanceTest = (worlds, percent) => {
  const cells = worlds.flat().join("");
  const alive = cells.replaceAll("0", "").length;
  if (isPlausible(alive, cells.length, percent / 100)) return undefined;
  const expected = Math.round((cells.length * percent) / 100);
  const about = percent % 100 === 0 ? text("", "") : text("unas ", "about ");
  return {
    message: text(
      `Con probabilidad ${percent} de 100, en ${worlds.length} mundos viven ${alive} de ${cells.length} células interiores, y debían ser ${about.es}${expected}.`,
      `With probability ${percent} in 100, ${alive} of the ${cells.length} inner cells of ${worlds.length} worlds are alive, and it should be ${about.en}${expected}.`,
    ),
    hint: text(
      "Mira qué valores puede dar el sorteo, si lo comparas con < o con <=, y si llega a todas las células interiores.",
      "Check which values the draw can give, whether you compare with < or <=, and that it reaches every inner cell.",
    ),
    cause: "density",
  };
};

/** With even odds, a cell is like the one beside it, the one below it and itself in the next world half of the time. */
const testIndependence: ChanceTest = ([first = [], second = []]) => {
  const rows = [...first, ...second];
  const pairs = [
    [
      rows.map((row) => row.slice(1)),
      rows.map((row) => row.slice(0, -1)),
      text("de la de al lado", "the one beside it"),
    ],
    [rows.slice(1), rows.slice(0, -1), text("de la de debajo", "the one below it")],
    [first, second, text("de la misma en el mundo anterior", "the same one in the world before")],
  ] as const;
  const cells = rows.join("");
  // A wrong density makes cells alike too, and is another check's to report.
  const share = cells.replaceAll("0", "").length / cells.length;
  const chance = isPlausible(share * cells.length, cells.length, 0.5)
    ? 0.5
    : Math.min(share ** 2 + (1 - share) ** 2, 0.9);
  const related = pairs.find(([these, those]) => {
    const [a, b] = [these.join(""), those.join("")];
    return !isPlausible([...a].filter((cell, at) => cell === b[at]).length, a.length, chance);
  });
  return (
    related && {
      message: text(
        `Con probabilidad 50, cada célula depende ${related[2].es} más de lo que explica el azar.`,
        `With probability 50, each cell depends on ${related[2].en} more than chance explains.`,
      ),
      hint: text(
        "Haz un sorteo nuevo para cada célula de cada mundo, con Math.random o con Random.",
        "Make a new draw for each cell of each world, with Math.random or Random.",
      ),
      cause: share % 1 === 0 ? "density" : undefined,
    }
  );
};

function randomizeCheck(shared: SharedRuns): Check {
  const id = "mundo.semilla";
  return {
    id,
    title: text(
      "Cada vez que arranca, el programa sortea otros mundos",
      "Each time it starts, the program draws other worlds",
    ),
    needs: [FIRST_CHECK],
    advisory: true,
    async run() {
      const { run, deviation } = await (await shared.referee(id)).watch([create(MIN_SIDE + 1, 50)]);
      const message = text(
        "El programa no llama a Randomize, así que cada vez que arranque saldrán los mismos mundos.",
        "The program does not call Randomize, so it will draw the same worlds each time it starts.",
      );
      return deviation || run?.randomized ? pass() : note({ message });
    },
  };
}
