import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Dialogues, type FixtureContext, type Proof, packagePath, text, type Workspace } from "pilas-grade";
import { Player } from "./dialogue/player.ts";
import { modelTrace, OWN_GAMES, readGames, traceOf } from "./games.ts";
import { HANDOUT_KEYS } from "./keys/keys.ts";
import { type Board, fitSide } from "./model/board.ts";
import { generations, HAS_OTHER_RULES, type Rules } from "./model/rules.ts";
import { buildProgram, findProgram } from "./program.ts";

/** Boards that were checked against Golly. The installed package does not have them. */
const OUTSIDE_BOARDS = packagePath("fixtures/vida/life-boards.json");

/** A run and the calls that it must make. */
interface Sample {
  readonly name: string;
  readonly world: Board;
  readonly rules?: Rules | undefined;
  readonly turns: number;
  readonly mode: 1 | 2;
  readonly trace?: readonly string[] | undefined;
}

type Draw = (sample: Sample) => Promise<readonly string[]>;

/** Shows that the model and each reference draw the golden traces, and end on the boards that Golly does. */
export async function proveFixtures({ references, fixtures, record }: FixtureContext): Promise<Proof[]> {
  for (const { path, file } of record && (fixtures || !HAS_OTHER_RULES) ? readGames(fixtures ?? OWN_GAMES) : []) {
    writeFileSync(path, `${JSON.stringify({ ...file, trace: modelTrace(file) }, undefined, 2)}\n`);
  }
  const games = [OWN_GAMES, ...(fixtures ? [fixtures] : [])].flatMap(readGames);
  const golden = games.map(({ path, file }): Sample => ({ ...file, name: path, mode: 1 }));
  const outside = readOutsideBoards().filter(({ world }) => fitSide(world.length) === world.length);
  const sets = [
    { samples: golden, what: text(`las ${golden.length} trazas grabadas`, `the ${golden.length} golden traces`) },
    {
      samples: outside,
      what: text(`los ${outside.length} tableros de Golly`, `the ${outside.length} boards from Golly`),
    },
  ];
  const drawers = [{ who: text("El modelo", "The model"), draw: drawByModel }];
  for (const reference of references) {
    const who = text(`La referencia en ${reference.language}`, `The ${reference.language} reference`);
    drawers.push({ who, draw: await drawByReference(reference) });
  }

  const proofs: Proof[] = [];
  for (const { who, draw } of drawers) {
    for (const { samples, what } of sets.filter((set) => set.samples.length > 0)) {
      const problems: string[] = [];
      for (const sample of samples) problems.push(...firstDifference(sample, await draw(sample)));
      proofs.push({ claim: text(`${who.es} da ${what.es}`, `${who.en} gives ${what.en}`), problems });
    }
  }
  return proofs;
}

function readOutsideBoards(): Sample[] {
  if (!existsSync(OUTSIDE_BOARDS)) return [];
  const { cases } = JSON.parse(readFileSync(OUTSIDE_BOARDS, "utf8")) as {
    cases: (Rules & { turns: number; start: Board; end: Board })[];
  };
  return cases.map(({ turns, start, end, ...rules }, index) => {
    return { name: `${OUTSIDE_BOARDS}, cases[${index}]`, world: start, rules, turns, mode: 2, trace: traceOf([end]) };
  });
}

const drawByModel: Draw = async ({ world, turns, rules, mode }) =>
  traceOf(generations(world, turns, rules).slice(mode === 1 ? 0 : -1));

async function drawByReference(reference: Workspace): Promise<Draw> {
  const { unit } = findProgram(reference);
  const player = unit && new Player(await buildProgram(reference, unit), HANDOUT_KEYS, new Dialogues());
  return async ({ world, rules, turns, mode }) => {
    const played = await player?.play(
      [
        { kind: "load", board: world },
        { kind: "run", rules, turns, mode },
      ],
      0,
    );
    return traceOf(played?.scenes[1]?.drawings.map(({ canvas }) => canvas.board) ?? []);
  };
}

function firstDifference({ name, trace = [] }: Sample, actual: readonly string[]): string[] {
  const at = [...actual, undefined].findIndex((line, index) => line !== trace[index]);
  return at < 0 ? [] : [`${name}, trace[${at}]: ${trace[at] ?? "∅"} ≠ ${actual[at] ?? "∅"}`];
}
