import { existsSync, readFileSync } from "node:fs";
import {
  type FixtureContext,
  type Proof,
  proveTraces,
  saveTrace,
  type Tracer,
  text,
  type Workspace,
} from "pilas-grade";
import { Player, packagePath } from "../../src/internal.ts";
import { LifePlayer } from "./dialogue/player.ts";
import { modelTrace, OWN_GAMES, readGames, traceOf } from "./games.ts";
import { HANDOUT_KEYS } from "./keys/keys.ts";
import { type Board, fitSide } from "./model/board.ts";
import { generations, HAS_OTHER_RULES, type Rules } from "./model/rules.ts";
import { buildProgram, findProgram } from "./program.ts";

/** Boards that were checked against Golly. The installed package does not have them. */
const OUTSIDE_BOARDS = packagePath("fixtures/vida/life-boards.json");

/** A run and the calls that it must make. */
interface TracedRun {
  readonly path: string;
  readonly world: Board;
  readonly rules?: Rules | undefined;
  readonly turns: number;
  readonly mode: 1 | 2;
  readonly trace?: readonly string[] | undefined;
}

/** Shows that the model and each reference draw the golden traces, and end on the boards that Golly does. */
export async function proveFixtures({ references, fixtures, record }: FixtureContext): Promise<Proof[]> {
  if (record && (fixtures || !HAS_OTHER_RULES))
    for (const game of readGames(fixtures ?? OWN_GAMES)) saveTrace(game, modelTrace(game.file));
  const games = [OWN_GAMES, ...(fixtures ? [fixtures] : [])].flatMap(readGames);
  const golden = games.map(({ path, file }): TracedRun => ({ ...file, path, mode: 1 }));
  const outside = readOutsideBoards().filter(({ world }) => fitSide(world.length) === world.length);
  const sets = [{ cases: golden }, { cases: outside, what: text("tableros de Golly", "boards from Golly") }];
  return proveTraces(sets, drawByModel, references, async (reference) => [await drawByReference(reference)]);
}

function readOutsideBoards(): TracedRun[] {
  if (!existsSync(OUTSIDE_BOARDS)) return [];
  const { cases } = JSON.parse(readFileSync(OUTSIDE_BOARDS, "utf8")) as {
    cases: (Rules & { turns: number; start: Board; end: Board })[];
  };
  return cases.map(({ turns, start, end, ...rules }, index) => {
    return { path: `${OUTSIDE_BOARDS}, cases[${index}]`, world: start, rules, turns, mode: 2, trace: traceOf([end]) };
  });
}

const drawByModel: Tracer<TracedRun> = ({ world, turns, rules, mode }) =>
  traceOf(generations(world, turns, rules).slice(mode === 1 ? 0 : -1));

async function drawByReference(reference: Workspace): Promise<Tracer<TracedRun>> {
  const { unit } = findProgram(reference);
  const player =
    unit && new LifePlayer(await buildProgram(reference, unit), HANDOUT_KEYS, new Player([], reference.units));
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
