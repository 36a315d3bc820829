import {
  distinct,
  type Explorer,
  folded,
  isPause,
  isSameQuestion,
  offersIn,
  type Question,
  questionsOf,
  type RunOptions,
  type Searched,
  type Stroke,
  type Trial,
  text,
} from "pilas-grade";
import type { Piece } from "../model/rules.ts";
import { type Experiments, isBinding } from "./experiments.ts";
import { CURSOR, type EndingKeys, type TurnKeys } from "./keys.ts";
import { Onlooker } from "./onlooker.ts";
import { ASKS_FOR_ANOTHER_GAME, PLAY, QUIT } from "./wishes.ts";

const MAX_RUNS = 50;
const MAX_ANSWERS_TRIED = 16;

/** A run that has just made a column overflow. */
export interface Overflow {
  readonly strokes: readonly Stroke[];
  readonly run: RunOptions;
  readonly makeDealer: () => () => Piece;
}

/** It should have stopped, so any further question is a fault. */
export const PLAYS_ON: EndingKeys = { again: undefined, quit: [] };

/** Finds how to leave a game that is over, and how to start another. */
export async function findEnding(lab: Experiments, turn: TurnKeys, overflow: Overflow): Promise<EndingKeys> {
  const { explorer, guesser } = lab;
  const from = overflow.strokes;
  const watch = (): Onlooker => new Onlooker(overflow.makeDealer(), { column: turn.columns });
  const plainTurn = turn.keep.filter(({ answer }) => answer !== CURSOR);
  const dropsAfter = async (strokes: readonly Stroke[]): Promise<Onlooker | undefined> => {
    const { watcher } = await explorer.try([...from, ...strokes, ...plainTurn], watch, overflow.run);
    return watcher.landings.at(-1)?.answers === from.length + strokes.length + plainTurn.length ? watcher : undefined;
  };
  const asksForMove = (question: Question | undefined): boolean => isSameQuestion(question, turn.keep[0]?.question);
  const isNewGame = ({ watcher, question, strokes }: Trial<Onlooker>): boolean =>
    asksForMove(question) && strokes.length > 0 && watcher.shows.some((answers) => answers > from.length);
  const search = (options: Parameters<Explorer["search"]>[0]["options"], judge: (trial: Trial<Onlooker>) => string) =>
    explorer.search<Onlooker>({ from, watch, run: overflow.run, maxRuns: MAX_RUNS, options, judge });

  const over = await explorer.try(from, watch, overflow.run);
  const mayPlayOn = [turn.keep[0], turn.after[0]].some((stroke) => isSameQuestion(stroke?.question, over.question));
  const next = mayPlayOn ? await dropsAfter(asksForMove(over.question) ? [] : turn.after) : undefined;
  if (next) {
    const isErased = next.landings.at(-1)?.before.every((column) => column.length === 0);
    const hasStopped =
      over.watcher.pauses.includes(from.length) ||
      !asksForMove(over.question) ||
      turn.start.some(({ answer }) => /^[2-9]$/.test(answer));
    if (!isErased || !hasStopped) return PLAYS_ON;
    if (asksForMove(over.question)) return { again: [], quit: undefined };
  }

  const leaving = await search(
    (_, question) => guesser.all(question, QUIT).slice(0, MAX_ANSWERS_TRIED),
    (trial) => {
      if (trial.ending)
        return trial.ending.kind === "finished" || trial.strokes.every(({ isSure }) => isSure) ? "found" : "dead";
      // "No" to another game, or "quit", is not free to start one.
      if (isNewGame(trial)) return meansIt(trial.strokes, (asked) => guesser.offered(asked, QUIT)) ? "found" : "dead";
      return "";
    },
  );
  const replaying = await search(
    (_, question) =>
      distinct([
        ...turn.start.filter((stroke) => isSameQuestion(stroke.question, question)),
        ...lab.towardsGame(question),
      ]).slice(0, MAX_ANSWERS_TRIED),
    (trial) => (isNewGame(trial) ? "found" : trial.ending ? "dead" : ""),
  );
  const again = replaying.found?.strokes ?? withoutSecondGame(lab, replaying, over);
  if (
    !leaving.found &&
    !replaying.found &&
    questionsOf(turn.keep).some((asked) => isSameQuestion(asked, over.question))
  )
    return PLAYS_ON;
  const crashed = leaving.first.ending && leaving.first.strokes.every(isBinding) ? leaving.first : undefined;
  const moved = turn.cursor?.stays && replaying.found && (await dropsAfter(replaying.found.strokes));
  const keepsCursor = !!moved && moved.landed(moved.landings.length - 1).column !== turn.cursor?.start;
  return { again, quit: (leaving.found ?? crashed)?.strokes, keepsCursor };
}

/** Whether the last answer was the plain way to say "no more". A program is given both cases before it is blamed. */
function meansIt(strokes: readonly Stroke[], offered: (question: Question) => readonly Stroke[]): boolean {
  const { question, answer = "" } = strokes.at(-1) ?? {};
  if (!question) return false;
  const spellings = offered(question).filter(
    (guess) => guess.isSure && guess.answer.toLowerCase() === answer.toLowerCase(),
  );
  if (spellings.length > 0) return answer === spellings.at(-1)?.answer;
  const isOpen =
    offersIn(question.prompt).length > 0 ||
    isPause(question) ||
    /nombre|name|nivel|level/.test(folded(question.prompt));
  return answer === "n" && !isOpen;
}

/** No answer started another game. That it offers none must rest on having tried them all. */
function withoutSecondGame(
  lab: Experiments,
  { first, isThorough }: Searched<Onlooker>,
  over: Trial<Onlooker>,
): EndingKeys["again"] {
  const offersOne = first.strokes.some(
    ({ question, answer }) =>
      question &&
      lab.guesser.offered(question, PLAY).some((guess) => guess.isSure && guess.answer === answer) &&
      ASKS_FOR_ANOTHER_GAME.test(folded(question.prompt)),
  );
  if (offersOne && first.ending) return first.strokes;
  if (isThorough && !offersOne && first.ending) return undefined;
  const what = text(
    "cómo se sale de una partida acabada, o se empieza otra",
    "how a finished game is left, or another started",
  );
  return { what, question: over.question, screen: over.screen };
}
