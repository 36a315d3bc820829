import { once, Random, type Text, text, UserError } from "pilas-grade";
import type { TetrisScript } from "../model/script.ts";
import { fullWellGame, mixedGame, narrowGame } from "../model/seeded-games.ts";
import { goldenGames, OWN_GAMES } from "./fixtures.ts";

export interface Game extends TetrisScript {
  readonly title: Text;
  /** Its moves are the same for every seed, and so could be learned by heart. */
  readonly isFixed: boolean;
}

const SEEDED_GAMES = [
  { make: mixedGame, title: text("Una partida al azar con muchas parejas", "A random game with many matches") },
  {
    make: narrowGame,
    title: text("Una partida al azar en dos columnas, hasta el final", "A random game in two columns, to its end"),
  },
  {
    make: fullWellGame,
    title: text("Una partida al azar que llena todo el pozo", "A random game that fills the whole well"),
  },
];
const OTHER_GAME_CHECKS = ["muestra", "marcador", "llamadas", "llena-fin", "enlace", "teclas", "mayusculas", "texto"];

const seededGames = once((seed: number): Game[] =>
  SEEDED_GAMES.map(({ make, title }, index) => {
    const name = `azar-${index + 1}`;
    return { name, title, moves: make(new Random(seed, name)), isFixed: false };
  }),
);

/** The recorded games, an instructor's among them, and then those of this seed. */
export function listGames(seed: number, instructorsFolder: string | undefined): Game[] {
  const fixtures = [OWN_GAMES, ...(instructorsFolder ? [instructorsFolder] : [])].flatMap((folder) =>
    goldenGames(folder),
  );
  const fixed = fixtures.map(({ name, moves, file }) => ({ name, moves, title: file.title, isFixed: true }));
  const games = [...fixed, ...seededGames(seed)];
  refuseRepeatedName([...games.map(({ name }) => name), ...OTHER_GAME_CHECKS]);
  return games;
}

function refuseRepeatedName(names: readonly string[]): void {
  const repeated = names.find((name, at) => names.indexOf(name) < at);
  if (repeated === undefined) return;
  throw new UserError(
    text(
      `Ya hay una prueba llamada juego.${repeated}: da otro nombre al fichero de tu partida.`,
      `There is already a check called juego.${repeated}: give your game's file another name.`,
    ),
  );
}
