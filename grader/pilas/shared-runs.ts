import { Keyring, type LabContext, once, type Unit } from "pilas-grade";
import { GameJudge } from "./games/game-judge.ts";
import { type Game, listGames } from "./games/game-list.ts";
import { Assembly } from "./linking/assembly.ts";
import { REPRESENTATIONS, type Representation } from "./linking/roles.ts";
import { PieceSampler } from "./pieces/sampler.ts";
import { Conformance } from "./stacks/conformance.ts";

/** All that the checks of one submission share. Nothing is built or run until a check asks for it. */
export class SharedRuns {
  readonly seed: number;
  readonly keyring: Keyring;
  readonly games: readonly Game[];
  readonly #context: LabContext;

  constructor(context: LabContext) {
    this.#context = context;
    this.seed = context.seed;
    this.keyring = context.keys ?? new Keyring();
    this.games = listGames(context.seed, context.fixtures);
  }

  readonly assembly = once(() => {
    const assembly = new Assembly(this.#context.workspace);
    assembly.buildAhead();
    return assembly;
  });
  readonly gameJudge = once(
    (): GameJudge =>
      new GameJudge({
        assembly: this.assembly(),
        seed: this.seed,
        keyring: this.keyring,
        games: this.games,
        soundStacks: () => this.soundStacks(),
        canScriptPieces: () => this.pieces().canBeScripted(),
      }),
  );
  readonly pieces = once((): PieceSampler => new PieceSampler(this.assembly(), this.seed, () => this.gameJudge()));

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
