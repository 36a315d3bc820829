import { Keyring, type LabContext, once, Random, type Text, text, type Unit, UserError } from "pilas-grade";
import { goldenGames, OWN_GAMES } from "./games/fixtures.ts";
import { Table } from "./games/table.ts";
import { Assembly } from "./linking/assembly.ts";
import { REPRESENTATIONS, type Representation } from "./linking/roles.ts";
import type { Script } from "./model/script.ts";
import { fullWellGame, mixedGame, narrowGame } from "./model/seeded-games.ts";
import { PieceSampler } from "./pieces/sampler.ts";
import { Conformance } from "./stacks/conformance.ts";

export interface Game extends Script {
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

/** All that the checks of one submission share. Nothing is built or run until a check asks for it. */
export class Session {
  readonly seed: number;
  readonly keyring: Keyring;
  readonly games: readonly Game[];
  readonly #context: LabContext;

  constructor(context: LabContext) {
    this.#context = context;
    this.seed = context.seed;
    this.keyring = context.keys ?? new Keyring();
    const fixtures = [OWN_GAMES, ...(context.fixtures ? [context.fixtures] : [])].flatMap((folder) =>
      goldenGames(folder),
    );
    const fixed = fixtures.map(({ name, moves, file }) => ({ name, moves, title: file.title, isFixed: true }));
    this.games = [...fixed, ...seededGames(context.seed)];
    refuseRepeatedName([...this.games.map(({ name }) => name), ...OTHER_GAME_CHECKS]);
  }

  readonly assembly = once(() => {
    const assembly = new Assembly(this.#context.workspace);
    assembly.buildAhead();
    return assembly;
  });
  readonly table = once(() => new Table(this));
  readonly pieces = once(() => new PieceSampler(this));

  readonly conformance = once((representation: Representation): Conformance | undefined => {
    const { unit } = this.assembly().roles[representation];
    return unit && new Conformance(unit, this.assembly().stackCaller(unit), representation, this.seed);
  });

  /** The student's stack units that a game can rely on. */
  readonly soundStacks = once(async (): Promise<Unit[]> => {
    const sound: Unit[] = [];
    for (const representation of REPRESENTATIONS) {
      const conformance = this.conformance(representation);
      if (conformance && !(await conformance.flaw())) sound.push(conformance.unit);
    }
    return sound;
  });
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
