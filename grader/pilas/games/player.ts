import { type Location, type Program, type Prompt, Random, type Run, type Unit } from "pilas-grade";
import {
  type GameCase,
  type Impasse,
  isImpasse,
  type Keyring,
  type PlaybackLog,
  Player,
  type Ruling,
  UNKNOWN_QUESTION,
  unknownPrompts,
  WORDS,
} from "../../../src/internal.ts";
import type { StackMode } from "../assembly.ts";
import { PLAYS_ON } from "../keys/find-ending.ts";
import { KeyFinder } from "../keys/key-finder.ts";
import { type EndingKeys, fixedPromptsIn, promptsIn, type TurnKeys } from "../keys/keys.ts";
import { GAME_OVER } from "../keys/vocabulary.ts";
import { same } from "../model/rules.ts";
import type { TetrisScript } from "../model/script.ts";
import { MovePlanner } from "./move-planner.ts";
import { type Displayed, type TetrisMistake, TetrisReferee } from "./referee.ts";
import { goalsMet, goalsOf, SteeringStrategy, type Strategy, scriptedStrategy } from "./strategy.ts";

const STEERING_ATTEMPTS = 6;

/** A game linked to a stack. */
export interface LinkedGame {
  readonly program: Program;
  readonly mode: StackMode;
}

export interface GameRun extends Omit<Run<never>, "host">, Pick<Ruling<TetrisMistake>, "confidence" | "retry"> {
  readonly host: TetrisReferee;
}

/** How a script went. Its deviation is that of the last run. */
export interface Playthrough extends Ruling<TetrisMistake> {
  readonly passed: boolean;
  /** The run that failed, or else the last one. */
  readonly referee: TetrisReferee;
  readonly runs: readonly GameRun[];
  readonly wasSteered: boolean;
  readonly rangeError: Location | undefined;
}

export interface CaseOptions {
  readonly locate?: boolean;
  /** What is known to be shown wrong, and is not to stop the game. */
  readonly overlooked?: ReadonlySet<Displayed>;
  readonly lostTurns?: TetrisScript["lostTurns"];
}

/** Takes a game through a script: with the script's own pieces if it accepts them, and else by steering. */
export class TetrisPlayer {
  readonly #seed: number;
  readonly #finder: KeyFinder;
  readonly #player: Player;

  constructor(seed: number, keyring: Keyring, units: readonly Unit[]) {
    this.#seed = seed;
    this.#finder = new KeyFinder(keyring, units);
    this.#player = new Player(keyring.asides, units);
  }

  async play(linked: LinkedGame, script: TetrisScript, manner: CaseOptions = {}): Promise<Playthrough> {
    const random = new Random(this.#seed, `play ${script.name}`);
    const { lostTurns } = script;
    const scripted = lostTurns
      ? undefined
      : await this.run(linked, () => scriptedStrategy(script), random.seed(), manner);
    if (scripted && !hasPiecesOfItsOwn(scripted.host, script)) return summarise(script, [scripted], false);

    const runs: GameRun[] = [];
    const wanted = new Set(goalsOf(script.moves));
    while (runs.length < STEERING_ATTEMPTS && (runs.length === 0 || wanted.size > 0)) {
      const seed = random.seed();
      const goals = new Set(wanted);
      const run = await this.run(linked, () => new SteeringStrategy(script, goals, seed), seed, {
        ...manner,
        lostTurns,
      });
      runs.push(run);
      const met = goalsMet(run.host.played);
      const offersNoSecondGame = run.ending.kind === "finished" && run.host.played.at(-1)?.game === 0;
      if (run.host.deviation) break;
      for (const goal of wanted)
        if (met.has(goal) || (offersNoSecondGame && !goal.startsWith("0 "))) wanted.delete(goal);
    }
    return summarise(script, runs, true);
  }

  async run(
    linked: LinkedGame,
    makeStrategy: () => Strategy,
    seed: number,
    manner: CaseOptions = {},
  ): Promise<GameRun> {
    const keys = await this.#finder.turn(linked.program);
    const overlooked = new Set(manner.overlooked);
    const makeReferee = (): TetrisReferee => new TetrisReferee(makeStrategy(), linked.mode, overlooked);
    if (isImpasse(keys)) {
      const host = makeReferee();
      host.stop({ kind: "unfollowed", impasse: keys });
      return { host, ending: { kind: "stopped" }, randomized: false };
    }
    const caseWith = (ending: EndingKeys | undefined): TetrisCase =>
      gameCase(keys, ending, seed, () => new MovePlanner(makeReferee(), keys, ending, manner.lostTurns));
    const play = (ending: EndingKeys | undefined) => this.#player.play(linked.program, caseWith(ending), manner.locate);

    let { ending } = this.#finder;
    let { run } = await play(ending);
    if (run.planner.lacks === "ending") {
      const makeDealer = () => {
        const strategy = makeStrategy();
        return () => strategy.deal();
      };
      const overflow = { replies: run.transcript.given, run: { seed }, makeDealer };
      ending = await this.#finder.findEnding(linked.program, keys, overflow);
      ({ run } = await play(ending));
    }
    const { referee, lacks } = run.planner;
    const impasse = lacks && (lacks === "inversion" ? keys.invert : ending?.again);
    if (impasse) referee.stop({ kind: "unfollowed", impasse: impasse as Impasse });
    const stranger = referee.deviation && !impasse ? findStranger(run.transcript, promptsIn(keys, ending)) : undefined;
    // A wrong well or score shows a fault whatever was asked. Anything else may come of a misplaced answer.
    if (stranger && !["well", "score", "fault"].includes(referee.deviation?.kind ?? "")) {
      const { screen } = run.transcript;
      referee.stop({ kind: "unfollowed", impasse: { what: UNKNOWN_QUESTION, prompt: stranger, screen } });
    }
    const retried = ending === PLAYS_ON ? untilOverflow(caseWith(undefined)) : caseWith(ending);
    const retry = this.#player.retryOf(linked.program, retried);
    return { ...run, host: referee, confidence: stranger ? "guess" : keys.confidence, retry };
  }
}

type TetrisCase = GameCase<MovePlanner, TetrisMistake>;

function gameCase(
  keys: TurnKeys,
  ending: EndingKeys | undefined,
  seed: number,
  makePlanner: () => MovePlanner,
): TetrisCase {
  return {
    makePlanner,
    options: { seed },
    known: fixedPromptsIn(keys, ending),
    mayBeAside: ({ isYesOrNo, asked }) => !(isYesOrNo && WORDS.anotherGame.isIn(asked)),
    compare(run) {
      run.planner.referee.finish(run.ending);
      return run.planner.referee.deviation;
    },
    rate({ planner: { referee } }, deviation) {
      // A piece that was not dealt calls for steering, which no guess at an aside can mend.
      const needsSteering = deviation?.kind === "piece" && referee.dealt.length === 0;
      const reached = referee.steps.length * 2 - (deviation?.kind === "inverted-piece" ? 1 : 0);
      return { passed: !deviation || needsSteering, reached };
    },
  };
}

/** For a game that plays on after an overflow, whose ending has no keys to find. It is mended once it asks for no move. */
function untilOverflow(whole: TetrisCase): TetrisCase {
  return {
    ...whole,
    compare: (run) => whole.compare(run) ?? (run.planner.asksForMove ? { kind: "played-on" } : undefined),
  };
}

/** The first prompt that has no keys. Asking again, or about another game too soon, is only what a wrong program does. */
function findStranger(transcript: PlaybackLog, known: readonly Prompt[]): Prompt | undefined {
  const isExplained = (prompt: Prompt): boolean =>
    prompt.isComplaint || GAME_OVER.isIn(prompt.text) || prompt.at === undefined;
  const [first] = known.length > 0 ? unknownPrompts(transcript, known) : [];
  return first && !isExplained(first) ? first : undefined;
}

/** A piece that is upside down, or left over from an earlier turn, is a mistake. Any other is the game's own choice. */
function hasPiecesOfItsOwn({ deviation, dealt, shown, steps }: TetrisReferee, script: TetrisScript): boolean {
  if (dealt.length === 0) return shown.length > 0;
  if (deviation?.kind !== "piece") return false;
  const { expected, actual } = steps.at(-1) ?? {};
  // A game that skips ahead may, by chance, land on a piece that looks like one of those mistakes.
  if (dealt.slice(shown.length).some((piece) => same(piece, actual?.piece ?? []))) return true;
  const recent = [expected?.piece, script.moves[shown.length - 2]?.piece].flatMap((piece) =>
    piece ? [piece, piece.toReversed()] : [],
  );
  const isMangled = dealt.length === shown.length && shown.length === 1;
  return !isMangled && !recent.some((piece) => same(piece, actual?.piece ?? []));
}

function summarise({ name }: TetrisScript, runs: readonly GameRun[], wasSteered: boolean): Playthrough {
  const { host: referee, rangeError, confidence, retry } = runs.at(-1) as GameRun;
  const { deviation } = referee;
  const ruling = { check: `juego.${name}`, deviation, confidence, retry };
  return { ...ruling, passed: !deviation, referee, runs, wasSteered, rangeError };
}
