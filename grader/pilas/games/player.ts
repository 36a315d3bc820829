import { type Location, type Program, Random, type Retry, type Run, type Unit } from "pilas-grade";
import {
  ASKS_FOR_ANOTHER_GAME,
  AsideFinder,
  askedIn,
  COMPLAINT,
  folded,
  Guesser,
  type Impasse,
  isImpasse,
  isYesOrNo,
  type Keyring,
  type Question,
  strangers,
  type Transcript,
  UNKNOWN_QUESTION,
} from "../../../src/internal.ts";
import type { StackMode } from "../assembly.ts";
import { PLAYS_ON } from "../keys/find-ending.ts";
import { KeyFinder } from "../keys/key-finder.ts";
import { type EndingKeys, fixedQuestionsIn, questionsIn, type TurnKeys } from "../keys/keys.ts";
import { SAYS_GAME_OVER } from "../keys/vocabulary.ts";
import { same } from "../model/rules.ts";
import type { Script } from "../model/script.ts";
import { MovePlanner } from "./move-planner.ts";
import { type Displayed, Referee } from "./referee.ts";
import { goalsMet, goalsOf, SteeringStrategy } from "./steering.ts";
import { type Strategy, scriptedStrategy } from "./strategy.ts";

const STEERING_ATTEMPTS = 6;

/** A game linked to a stack. */
export interface LinkedGame {
  readonly program: Program;
  readonly mode: StackMode;
}

export interface GameRun extends Omit<Run<never>, "host"> {
  readonly host: Referee;
  readonly retry?: Retry | undefined;
  /** What went wrong may be the grader's doing: it met a question that it did not know, or had to guess a key. */
  readonly isUnsure?: boolean;
}

export interface Playthrough {
  /** The check whose game this is. */
  readonly check: string;
  readonly passed: boolean;
  /** The run that failed, or else the last one. */
  readonly referee: Referee;
  readonly runs: readonly GameRun[];
  readonly wasSteered: boolean;
  readonly rangeError: Location | undefined;
}

export interface Manner {
  readonly locate?: boolean;
  /** What is known to be shown wrong, and is not to stop the game. */
  readonly overlooked?: ReadonlySet<Displayed>;
  readonly lostTurns?: Script["lostTurns"];
}

/** Takes a game through a script: with the script's own pieces if it accepts them, and else by steering. */
export class Player {
  readonly #seed: number;
  readonly #finder: KeyFinder;
  readonly #dialogues: AsideFinder;

  constructor(seed: number, keyring: Keyring, units: readonly Unit[]) {
    const guesser = new Guesser(units);
    this.#seed = seed;
    this.#finder = new KeyFinder(keyring, guesser);
    this.#dialogues = new AsideFinder(keyring.asides, guesser);
  }

  async play(linked: LinkedGame, script: Script, manner: Manner = {}): Promise<Playthrough> {
    const random = new Random(this.#seed, `play ${script.name}`);
    const { lostTurns } = script;
    const scripted = lostTurns
      ? undefined
      : await this.run(linked, () => scriptedStrategy(script), random.seed(), manner);
    if (scripted && !hasPiecesOfItsOwn(scripted.host, script)) return summarise(script, [scripted], false);

    const runs: GameRun[] = [];
    const wanted = goalsOf(script);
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

  async run(linked: LinkedGame, makeStrategy: () => Strategy, seed: number, manner: Manner = {}): Promise<GameRun> {
    const keys = await this.#finder.turn(linked.program);
    const overlooked = new Set(manner.overlooked);
    const makeReferee = (): Referee => new Referee(makeStrategy(), linked.mode, overlooked);
    if (isImpasse(keys)) {
      const host = makeReferee();
      host.stop({ kind: "unfollowed", impasse: keys });
      return { host, ending: { kind: "stopped" }, randomized: false };
    }
    let { ending } = this.#finder;
    let run = await this.#converse(linked, keys, ending, makeReferee, seed, manner);
    if (run.host.lacks === "ending") {
      const makeDealer = () => {
        const strategy = makeStrategy();
        return () => strategy.deal();
      };
      ending = await this.#finder.findEnding(linked.program, keys, {
        replies: run.host.typed,
        run: { seed },
        makeDealer,
      });
      run = await this.#converse(linked, keys, ending, makeReferee, seed, manner);
    }
    const { referee, lacks } = run.host;
    const impasse = lacks && (lacks === "inversion" ? keys.invert : ending?.again);
    if (impasse) referee.stop({ kind: "unfollowed", impasse: impasse as Impasse });
    const stranger =
      referee.deviation && !impasse ? findStranger(run.transcript, questionsIn(keys, ending)) : undefined;
    // A wrong well or score shows a fault whatever was asked. Anything else may come of a misplaced answer.
    if (stranger && !["well", "score", "fault"].includes(referee.deviation?.kind ?? "")) {
      referee.stop({
        kind: "unfollowed",
        impasse: { what: UNKNOWN_QUESTION, question: stranger, screen: run.transcript.screen },
      });
    }
    const retry: Retry = async () => {
      const makeTypist = () =>
        new MovePlanner(makeReferee(), keys, ending === PLAYS_ON ? undefined : ending, manner.lostTurns);
      const again = await this.#dialogues.runOnce(linked.program, makeTypist, { seed });
      again.host.referee.finish(again.ending);
      return !again.host.referee.deviation && !(ending === PLAYS_ON && again.host.asksForMove);
    };
    return { ...run, host: referee, isUnsure: stranger !== undefined || keys.isGuessed === true, retry };
  }

  #converse(
    linked: LinkedGame,
    keys: TurnKeys,
    ending: EndingKeys | undefined,
    makeReferee: () => Referee,
    seed: number,
    manner: Manner,
  ) {
    return this.#dialogues.run(linked.program, {
      makeHost: () => new MovePlanner(makeReferee(), keys, ending, manner.lostTurns),
      options: { seed, locate: manner.locate ?? false },
      known: fixedQuestionsIn(keys, ending),
      mayBeAside: (question) => !(isYesOrNo(question) && ASKS_FOR_ANOTHER_GAME.test(askedIn(question))),
      rate: ({ host: { referee }, ending }) => {
        referee.finish(ending);
        // A piece that was not dealt calls for steering, which no guess at an aside can mend.
        const needsSteering = referee.deviation?.kind === "piece" && referee.dealt.length === 0;
        return {
          passed: !referee.deviation || needsSteering,
          reached: referee.steps.length * 2 - (referee.deviation?.kind === "inverted-piece" ? 1 : 0),
        };
      },
    });
  }
}

export function retryOf({ runs }: Playthrough): Retry | undefined {
  return runs.at(-1)?.retry;
}

/** Asking again, and asking about another game too soon, are what a wrong program does. Neither is a mystery. */
function findStranger(transcript: Transcript, known: readonly Question[]): Question | undefined {
  const isExplained = ({ prompt, at }: Question): boolean =>
    COMPLAINT.test(prompt) || SAYS_GAME_OVER.test(folded(prompt)) || at === undefined;
  const [first] = known.length > 0 ? strangers(transcript, known) : [];
  return first && !isExplained(first) ? first : undefined;
}

/** A piece that is upside down, or left over from an earlier turn, is a mistake. Any other is the game's own choice. */
function hasPiecesOfItsOwn({ deviation, dealt, shown, steps }: Referee, script: Script): boolean {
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

function summarise({ name }: Script, runs: readonly GameRun[], wasSteered: boolean): Playthrough {
  const { host, rangeError } = runs.at(-1) as GameRun;
  return { check: `juego.${name}`, passed: !host.deviation, referee: host, runs, wasSteered, rangeError };
}
