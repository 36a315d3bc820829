import { type FixtureFile, formatCall, once, readFixtureFiles, type Text, text, UserError } from "pilas-grade";
import { packagePath } from "../../src/internal.ts";
import { callsThatDraw } from "./dialogue/canvas.ts";
import { type Board, sameBoard, withDeadBorder } from "./model/board.ts";
import { generations, HAS_OTHER_RULES, type Rules } from "./model/rules.ts";

export const OWN_GAMES = packagePath("fixtures/vida/games");

export interface WorldFile {
  readonly schemaVersion: 1;
  readonly title: Text;
  readonly world: Board;
  readonly rules?: Rules;
  readonly turns: number;
  readonly trace?: readonly string[];
}

/** A known world, with the golden trace of its turns. */
export type GoldenWorld = FixtureFile<WorldFile>;

/** The games in a folder, without those of other labs. */
export function readGames(folder: string): GoldenWorld[] {
  const games = readFixtureFiles<WorldFile>(folder, packagePath("grader/vida/game.schema.json")).filter(
    ({ file }) => file.world,
  );
  for (const { file, path } of games) refuseImpossible(file, path);
  return folder === OWN_GAMES && HAS_OTHER_RULES ? games.map(underOtherRules) : games;
}

/** A block or a glider is no such thing under a variant's rules, and is only a world to try. */
function underOtherRules({ file, ...game }: GoldenWorld): GoldenWorld {
  const title = text(`Un mundo fijo: ${game.name}`, `A fixed world: ${game.name}`);
  return { ...game, file: file.rules ? file : { ...file, title, trace: modelTrace(file) } };
}

export function traceOf(boards: readonly Board[]): string[] {
  return boards.flatMap(callsThatDraw).map(formatCall);
}

export function modelTrace({ world, turns, rules }: WorldFile): string[] {
  return traceOf(generations(world, turns, rules));
}

/** Games fit to grade with: each one's golden trace is what the rules give. */
export const goldenGames = once((folder: string): GoldenWorld[] => {
  const games = readGames(folder);
  const stale = games.find(({ file }) => `${file.trace}` !== `${modelTrace(file)}`);
  if (!stale) return games;
  const command = `pilas-grade verify --lab vida --record --fixtures ${folder}`;
  throw new UserError(
    text(
      `La traza de ${stale.path} falta o no corresponde a su mundo. Grábala con: ${command}`,
      `The trace of ${stale.path} is missing or does not fit its world. Record it with: ${command}`,
    ),
  );
});

function refuseImpossible({ world, rules }: WorldFile, path: string): void {
  if (!sameBoard(world, withDeadBorder(world))) {
    throw new UserError(
      text(
        `En ${path}, «world» debe ser cuadrado y tener el borde a 0.`,
        `In ${path}, "world" must be square and have 0 all along its border.`,
      ),
    );
  }
  if (rules && rules.z < rules.y) {
    throw new UserError(
      text(`En ${path}, «z» no puede ser menor que «y».`, `In ${path}, "z" cannot be less than "y".`),
    );
  }
}
