import { readdirSync } from "node:fs";
import { join } from "node:path";
import { formatCall, once, readJson, type Text, text, UserError } from "pilas-grade";
import { callsThatDraw } from "./dialogue/canvas.ts";
import { type Board, sameBoard, withDeadBorder } from "./model/board.ts";
import { generations, type Rules } from "./model/rules.ts";
import { inPackage } from "./paths.ts";

export const OWN_GAMES = inPackage("fixtures/vida/games");

export interface GameFile {
  readonly schemaVersion: 1;
  readonly title: Text;
  readonly world: Board;
  readonly rules?: Rules;
  readonly turns: number;
  readonly trace?: readonly string[];
}

/** A known world, with the golden trace of its turns. */
export interface Game {
  readonly name: string;
  readonly path: string;
  readonly file: GameFile;
}

/** The games in a folder, without those of other labs. A number at the start of a file's name only sets the order. */
export function readGames(folder: string): Game[] {
  const fileNames = readdirSync(folder).filter((name) => /^[^.].*\.json$/i.test(name));
  return fileNames.sort().flatMap((fileName) => {
    const path = join(folder, fileName);
    const file = readJson<GameFile>(path, inPackage("grader/vida/game.schema.json"));
    if (!file.world) return [];
    refuseImpossible(file, path);
    const words = fileName.normalize("NFC").replace(/^\d+-|\.json$/gi, "");
    return { name: words.replace(/[^\p{L}\d]+/gu, "-").toLowerCase(), path, file };
  });
}

export function traceOf(boards: readonly Board[]): string[] {
  return boards.flatMap(callsThatDraw).map(formatCall);
}

export function modelTrace({ world, turns, rules }: GameFile): string[] {
  return traceOf(generations(world, turns, rules));
}

/** Games fit to grade with: each one's golden trace is what the rules give. */
export const goldenGames = once((folder: string): Game[] => {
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

function refuseImpossible({ world, rules }: GameFile, path: string): void {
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
