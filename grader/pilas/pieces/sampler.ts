import { type Finding, type Location, once, Random, text, type Unit, type Value } from "pilas-grade";
import type { GameJudge } from "../games/game-judge.ts";
import { survivingStrategy } from "../games/steering.ts";
import type { Assembly } from "../linking/assembly.ts";
import { declarationOf, missingExport } from "../linking/exports.ts";
import { GENERATOR } from "../linking/roles.ts";
import type { Piece } from "../model/rules.ts";

const UNIT_RUNS = 4;
const BATCHES = Array.from({ length: 5 }, () => Array.from({ length: 50 }, () => ({ routine: GENERATOR, args: [] })));
const MAX_SHOWN = 40;
const SHOWN_PIECES = 300;
const SHOWN_A_GAME = 28;

export interface Sample {
  /** The pieces of each run, each with another seed. */
  readonly runs: readonly (readonly Piece[])[];
  readonly location: Location | undefined;
  readonly randomized: boolean;
  /** Draws one more run from the unit. Nothing if it breaks. */
  redraw?(): Promise<Piece[] | undefined>;
}

export type Sampled = Sample | { readonly problem: Finding } | { readonly isBlocked: true };

interface UnitSample {
  readonly sampled: Sampled;
  /** Its `GENERAR_PIEZA` is not a function that gives a string, so ours cannot stand in for it. */
  readonly isForeign: boolean;
}

/** Collects the pieces that the student's game would be played with: from its unit, or else from its screen. */
export class PieceSampler {
  readonly #assembly: Assembly;
  readonly #seed: number;
  readonly #gameJudge: () => GameJudge;

  constructor(assembly: Assembly, seed: number, gameJudge: () => GameJudge) {
    this.#assembly = assembly;
    this.#seed = seed;
    this.#gameJudge = gameJudge;
  }

  async canBeScripted(): Promise<boolean> {
    return !(await this.#fromUnit())?.isForeign;
  }

  readonly sample = once(async (): Promise<Sampled> => {
    const { game, generator } = this.#assembly.roles;
    const fromUnit = await this.#fromUnit();
    if (fromUnit?.isForeign && "runs" in fromUnit.sampled) return fromUnit.sampled;
    const shown = game.unit && (await this.#fromGame(game.unit));
    if (shown) return shown;
    if (fromUnit) return fromUnit.sampled;
    const mayBeInGame =
      game.unit && !generator.problem?.review && !game.unit.imports.some(({ name }) => /piez/i.test(name));
    return mayBeInGame ? { isBlocked: true } : { problem: generator.problem as Finding };
  });

  readonly #fromUnit = once(async (): Promise<UnitSample | undefined> => {
    const assembly = this.#assembly;
    const { unit } = assembly.roles.generator;
    if (!unit) return undefined;
    const caller = await assembly.pieceCaller(unit);
    const broken = await caller.loadProblem();
    if (broken) return { sampled: { problem: broken }, isForeign: false };
    const unfit = missingExport(caller, [GENERATOR]) ?? (caller.obstacles.size > 0 ? wrongSignature(unit) : undefined);
    if (unfit) return { sampled: { problem: unfit }, isForeign: caller.sources.workspace.language === "pascal" };
    const random = new Random(this.#seed, "pieces");
    const runs: Piece[][] = [];
    let [randomized, isForeign] = [true, false];
    while (runs.length < UNIT_RUNS) {
      const { problem, replies, ...run } = await caller.replies(BATCHES, { seed: random.seed(), effort: 0.2 });
      if (problem)
        return {
          sampled: { problem: { ...problem, location: problem.location ?? caller.locate(GENERATOR) } },
          isForeign: false,
        };
      const drawn = drawnIn(replies);
      runs.push(drawn.map(asPiece));
      randomized &&= run.randomized || assembly.units.some(({ words }) => words.has("randomize"));
      isForeign ||= drawn.some((piece) => typeof piece === "object");
    }
    const redraw = async (): Promise<Piece[] | undefined> => {
      const { problem, replies } = await caller.replies(BATCHES, { seed: 1, effort: 0.2 });
      return problem ? undefined : drawnIn(replies).map(asPiece);
    };
    return { sampled: { runs, location: declarationOf(unit, GENERATOR), randomized, redraw }, isForeign };
  });

  /** Nothing if the game takes its pieces from the generator, or never shows one. */
  async #fromGame(game: Unit): Promise<Sample | undefined> {
    const gameJudge = this.#gameJudge();
    // The games teach the player the program's asides.
    await gameJudge.allVerdicts();
    const linked = await gameJudge.link(await gameJudge.homeStack());
    const random = new Random(this.#seed, "shown pieces");
    const runs: Piece[][] = [];
    let randomized = true;
    // The first run asks only for the opening piece. A game that then goes wrong is not asked for more than that again.
    for (let moves = 0, count = 0; count < SHOWN_PIECES; ) {
      const seed = random.seed();
      const { host, ...run } = await gameJudge.player.run(linked, () => survivingStrategy(seed, moves), seed, {
        overlooked: gameJudge.overlooked,
      });
      if (runs.length === 0 && (host.dealt.length > 0 || host.shown.length === 0)) return undefined;
      const shown = host.deviation && host.shown.length > 1 ? host.shown.slice(0, -1) : host.shown;
      runs.push(shown);
      count += Math.max(1, shown.length);
      randomized &&= run.randomized;
      moves = host.deviation || (moves === 0 && runs.length > 1) ? 0 : SHOWN_A_GAME;
    }
    return {
      runs,
      location: { file: game.path, line: game.words.get("random") ?? game.words.get("pintapieza") ?? 1 },
      randomized,
    };
  }
}

function drawnIn(
  replies: readonly (readonly ({ readonly outputs: readonly Value[] } | undefined)[])[],
): (Value | undefined)[] {
  return replies.flat().map((reply) => reply?.outputs[0] ?? undefined);
}

function asPiece(drawn: Value | undefined): Piece {
  return [...(typeof drawn === "string" ? drawn : String(JSON.stringify(drawn))).slice(0, MAX_SHOWN)];
}

function wrongSignature(unit: Unit): Finding {
  return {
    message: text(
      `${GENERATOR} debe ser una función sin parámetros que dé una cadena.`,
      `${GENERATOR} must be a function with no parameters that gives a string.`,
    ),
    location: declarationOf(unit, GENERATOR),
  };
}
