import { type Call, once, type Program, Random, type Unit } from "pilas-grade";
import type { Keyring, Layers } from "../../../src/internal.ts";
import type { Assembly, StackMode } from "../assembly.ts";
import { COLUMNS } from "../model/rules.ts";
import { disguise, type TetrisScript } from "../model/script.ts";
import type { Game } from "./fixtures.ts";
import { type LinkedGame, type Playthrough, TetrisPlayer } from "./player.ts";
import { DISPLAYS, type Displayed } from "./referee.ts";
import { goalsOf } from "./strategy.ts";

/** How one game went, and on which stack. */
export interface GameVerdict {
  readonly script: TetrisScript;
  readonly playthrough: Playthrough;
  /** The student's unit that it was played on, where the grader's own stack would not do. */
  readonly unit: Unit | undefined;
  /** Every playthrough that was tried on the way, by stack. `undefined` is the grader's. */
  readonly tried: ReadonlyMap<Unit | undefined, Playthrough>;
  /** It passed only with a wrong piece or score overlooked, which this run was the first to show. */
  readonly shownWrong?: Playthrough | undefined;
  /** The script as written, if it passed only without the answers that our handout alone asks a program to take. */
  readonly literal?: TetrisScript;
}

interface Given {
  readonly assembly: Assembly;
  readonly seed: number;
  readonly keyring: Keyring;
  readonly games: readonly Game[];
  canScriptPieces(): Promise<boolean>;
}

/** Plays the games of one submission, each once, on a stack that is known to be correct. */
export class GameJudge {
  readonly assembly: Assembly;
  readonly player: TetrisPlayer;
  /** What the games so far have found to be shown wrong. One game is charged for each, and the rest judge the well. */
  readonly overlooked = new Set<Displayed>();
  readonly #given: Given;
  /** The ways of failing, as `wayOfFailing` gives them, that a stack of the student's was seen not to mend. */
  readonly #notOurStacks = new Set<string>();

  constructor(given: Given) {
    this.#given = given;
    this.assembly = given.assembly;
    this.player = new TetrisPlayer(given.seed, given.keyring, given.assembly.workspace.units);
  }

  readonly build = async (stack: Layers): Promise<Program> =>
    this.assembly.game((await this.#given.canScriptPieces()) ? "scripted" : "own")(stack);

  /** The game on one of the student's units, or with none on the grader's stack. */
  async link(unit: Unit | undefined, mode: StackMode = "separate"): Promise<LinkedGame> {
    return { program: await this.build(await this.assembly.stack(unit, mode)), mode };
  }

  /** The grader's stack, unless the game can only be built with one of the student's. */
  readonly homeStack = once(async (): Promise<Unit | undefined> => {
    if (!(await this.link(undefined)).program.fault) return undefined;
    const sound = await this.assembly.soundStacks();
    for (const unit of new Set([...sound, ...this.assembly.stackUnits])) {
      if (!(await this.link(unit)).program.fault) return unit;
    }
    // It builds with none. Its error is clearest with a unit that the student knows.
    return sound[0];
  });

  /** Always in one order, since a game profits from what the earlier ones taught about the program. */
  readonly allVerdicts = once(async (): Promise<GameVerdict[]> => {
    const games = this.assembly.roles.game.unit ? this.#given.games : [];
    const verdicts: GameVerdict[] = [];
    for (const game of games) verdicts.push(await this.#judgeFairly(game));
    // What the seed's own games have shown it to do, it does not know by heart.
    const isSound = games.every(({ isFixed }, at) => isFixed || verdicts[at]?.playthrough.passed);
    const shown = new Set(games.flatMap(({ isFixed, moves }) => (isSound && !isFixed ? [...goalsOf(moves)] : [])));
    for (const [at, game] of games.entries()) {
      const mayBeByHeart = game.isFixed && [...goalsOf(game.moves)].some((goal) => !shown.has(goal));
      if (mayBeByHeart) verdicts[at] = await this.#inDisguise(verdicts[at] as GameVerdict);
    }
    return verdicts;
  });

  /** A game that was passed, with other characters, unless the program chose its own. */
  async #inDisguise(verdict: GameVerdict): Promise<GameVerdict> {
    const { script, playthrough, shownWrong } = verdict;
    if (!playthrough.passed || playthrough.wasSteered) return verdict;
    const disguised = await this.#judgeApart(disguise(script, new Random(this.#given.seed, script.name)));
    return disguised.playthrough.passed ? { ...verdict, shownWrong: shownWrong ?? disguised.shownWrong } : disguised;
  }

  /** A program need take neither the other letter case nor text, and may meet a bad column by starting the turn again. */
  async #judgeFairly(game: Game): Promise<GameVerdict> {
    const isPlain = game.moves.every(({ answer, badColumns }) => /[SN]/.test(answer) && badColumns.length === 0);
    const literal = await (isPlain ? this.#judgeApart(game) : this.#judge(game));
    if (isPlain || literal.playthrough.passed) return literal;
    const moves = game.moves.map((move) => ({
      ...move,
      answer: move.answer.toUpperCase(),
      badColumns: move.badColumns.filter((bad) => /^\d+$/.test(bad)),
    }));
    const asksAgain = await this.#judgeApart({ name: game.name, moves });
    if (asksAgain.playthrough.passed) return { ...asksAgain, literal: game };
    const lostTurns = moves.map(({ badColumns }) => badColumns);
    const restarts = await this.#judge({
      name: game.name,
      moves: moves.map((move) => ({ ...move, badColumns: [] })),
      lostTurns,
    });
    return restarts.playthrough.passed && !dropsOutside(restarts.playthrough)
      ? { ...restarts, literal: game }
      : asksAgain;
  }

  /** A wrong piece or score on the screen is overlooked from here on, if that is all that is wrong with the game. */
  async #judgeApart(script: TetrisScript): Promise<GameVerdict> {
    const verdict = await this.#judge(script);
    const kind = DISPLAYS.find((name) => name === verdict.playthrough.referee.deviation?.kind);
    if (!kind || this.overlooked.has(kind)) return verdict;
    this.overlooked.add(kind);
    const rest = await this.#judgeApart(script);
    if (rest.playthrough.passed) return { ...rest, shownWrong: verdict.playthrough };
    this.overlooked.delete(kind);
    return verdict;
  }

  /** Those of the named games that passed, or else the last few that did. */
  async passedScripts(names: readonly string[]): Promise<TetrisScript[]> {
    const passed = (await this.allVerdicts())
      .filter(({ playthrough }) => playthrough.passed)
      .map(({ script }) => script);
    const named = passed.filter(({ name }) => names.includes(name));
    return named.length > 0 ? named : passed.slice(-names.length);
  }

  async playOn(unit: Unit | undefined, script: TetrisScript, mode?: StackMode): Promise<Playthrough> {
    const linked = await this.link(unit, mode);
    const { overlooked } = this;
    const playthrough = await this.player.play(linked, script, { overlooked });
    return playthrough.passed && looksInside(playthrough)
      ? this.player.play(linked, script, { overlooked, locate: true })
      : playthrough;
  }

  /** A run that knows where each call was made, to say where something went wrong. */
  async locateOn(unit: Unit | undefined, script: TetrisScript): Promise<Playthrough> {
    return this.player.play(await this.link(unit), script, { locate: true, overlooked: this.overlooked });
  }

  /**
   * A game may count on something that a correct unit of the student's does and ours does not, so it gets the best that
   * any gives it. Breaking on the other unit costs that unit's check, and looking inside a stack is the gate's business.
   */
  async #judge(script: TetrisScript): Promise<GameVerdict> {
    const home = await this.homeStack();
    const playthrough = await this.playOn(home, script);
    const tried = new Map([[home, playthrough]]);
    const verdict = { script, playthrough, unit: home, tried };
    const isInside = looksInside(playthrough);
    const isNotOurs =
      this.#notOurStacks.has(wayOfFailing(playthrough)) || hasRunAway(playthrough) || lacksCreation(playthrough);
    if (playthrough.passed || (!isInside && (home || isNotOurs))) return verdict;

    const sound = await this.assembly.soundStacks();
    for (const unit of sound) if (!tried.has(unit)) tried.set(unit, await this.playOn(unit, script));
    const reach = (unit: Unit | undefined): number =>
      tried.get(unit)?.passed ? Infinity : (tried.get(unit)?.referee.steps.length ?? 0);
    const [unit] = sound.toSorted((a, b) => reach(b) - reach(a) || 0);
    if (unit && (isInside || reach(unit) > reach(home)))
      return { ...verdict, unit, playthrough: tried.get(unit) as Playthrough };
    this.#notOurStacks.add(wayOfFailing(playthrough));
    return verdict;
  }
}

function looksInside({ runs }: Playthrough): boolean {
  return runs.some(({ host }) => host.stackEvents.some(({ name }) => name === "Campo" || name === "Metodo"));
}

/** Each crash is apart, since it may be where the game asks for something that only the student's stacks offer. */
function wayOfFailing({ referee: { deviation } }: Playthrough): string {
  return deviation?.kind === "fault" ? deviation.fault.message.en : "";
}

function hasRunAway({ referee: { deviation } }: Playthrough): boolean {
  return deviation?.kind === "fault" && deviation.fault.kind !== "crash";
}

/** A student's unit would hide this: a global variable that was never created holds zeros, as an empty stack does. */
function lacksCreation({ referee }: Playthrough): boolean {
  return referee.stackEvents.some(({ name, args }) => name === "SinPila" && args[0] === "uncreated");
}

/** One try at painting may be how it finds that a column is bad. To go on is to drop the piece there. */
function dropsOutside({ referee }: Playthrough): boolean {
  const isOutside = (call: Call | undefined): boolean =>
    call?.name === "Pintar" && !COLUMNS.includes(Number(call.args[1]));
  return referee.steps.some(({ calls }) =>
    calls.some((call, at) => isOutside(call) && isOutside(calls[at + 1]) && call.args[1] === calls[at + 1]?.args[1]),
  );
}
