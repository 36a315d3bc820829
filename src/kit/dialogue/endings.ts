// How a program is left, and how another game is started.
import { text } from "../../common/text.ts";
import type { Explorer } from "./explorer.ts";
import { distinct, type Guesser, isPause } from "./guesser.ts";
import { isMenu } from "./menus.ts";
import { offersIn } from "./offers.ts";
import { folded, isSameQuestion, type Question } from "./question.ts";
import type { Search, Searched, Setup, Trial, Watcher } from "./search.ts";
import { isBinding, type Stroke } from "./strokes.ts";
import type { Impasse } from "./unfollowed.ts";
import { ASKS_FOR_ANOTHER_GAME, PLAY, QUIT, type Wish } from "./wishes.ts";

const MAX_RUNS = 50;
const MAX_ANSWERS_TRIED = 16;

export interface GameOver<W> extends Setup<W> {
  /** The answers that lead to the end of a game, and where they leave the program. */
  readonly from: readonly Stroke[];
  readonly trial: Trial<W>;
  /** The answers that led to the first game. */
  readonly start: readonly Stroke[];
  isNewGame(trial: Trial<W>): boolean;
}

export interface Endings {
  /** Nothing if every answer was seen to end the program, or to start no game. */
  readonly again: readonly Stroke[] | Impasse | undefined;
  /** Nothing for a program that waits, and is left in some other way. */
  readonly quit: readonly Stroke[] | undefined;
}

/** An answer that says what it does is given even if it does not do it, so that the fault shows. `works` is what did. */
export async function findEndings<W extends Watcher>(
  explorer: Explorer<W>,
  over: GameOver<W>,
): Promise<Endings & { readonly works: Readonly<Record<keyof Endings, boolean>> }> {
  const { guesser } = explorer;
  const { from, watch, run, start, isNewGame } = over;
  const search = (options: Search<W>["options"], judge: Search<W>["judge"]): Promise<Searched<W>> =>
    explorer.search({
      from,
      watch,
      run,
      maxRuns: MAX_RUNS,
      judge,
      options: (...at) => options(...at).slice(0, MAX_ANSWERS_TRIED),
    });
  const leaving = await search(
    (_, question) => guesser.all(question, QUIT),
    (trial) => {
      if (trial.ending)
        return trial.ending.kind === "finished" || trial.strokes.every(({ isSure }) => isSure) ? "found" : "dead";
      // "No" to another game, or "quit", is not free to start one.
      if (isNewGame(trial)) return meansToQuit(guesser, trial.strokes.at(-1)) ? "found" : "dead";
      return "";
    },
  );
  const replaying = await search(
    (_, question) =>
      distinct([
        ...start.filter((stroke) => isSameQuestion(stroke.question, question)),
        ...guesser.towardsGame(question),
      ]),
    (trial) => (isNewGame(trial) ? "found" : trial.ending ? "dead" : ""),
  );
  const crashed = leaving.first.ending && leaving.first.strokes.every(isBinding) ? leaving.first : undefined;
  return {
    again: replaying.found?.strokes ?? withoutSecondGame(guesser, replaying, over.trial),
    quit: (leaving.found ?? crashed)?.strokes,
    works: { again: replaying.found !== undefined, quit: leaving.found !== undefined },
  };
}

/** How a program is left from its menu. An entry that says that it quits is taken at its word, and judged. */
export async function findWayOut<W extends Watcher>(
  explorer: Explorer<W>,
  from: readonly Stroke[],
  menu: Question | undefined,
  wish: Wish,
): Promise<readonly Stroke[] | Impasse> {
  const { guesser } = explorer;
  const stated = menu ? guesser.offered(menu, wish).filter(({ isSure }) => isSure) : [];
  const { found, first } = await explorer.search({
    from,
    maxRuns: MAX_RUNS / 2,
    options: ({ strokes }, question) =>
      strokes.length === 0 && stated.length > 0 ? stated : guesser.all(question, wish),
    judge: ({ strokes, question, ending }) =>
      ending?.kind === "finished" ? "found" : ending || (strokes.length > 0 && isMenu(question, menu)) ? "dead" : "",
  });
  if (found ?? stated.length > 0) return (found ?? first).strokes;
  return { what: text("cómo se sale del programa", "how the program is left"), question: menu, screen: first.screen };
}

/** Whether this was the plain way to say "no more". A program is given both cases before it is blamed. */
function meansToQuit(guesser: Guesser, last: Stroke | undefined): boolean {
  const { question, answer = "" } = last ?? {};
  if (!question) return false;
  const spellings = guesser
    .offered(question, QUIT)
    .filter((guess) => guess.isSure && guess.answer.toLowerCase() === answer.toLowerCase());
  if (spellings.length > 0) return answer === spellings.at(-1)?.answer;
  const isOpen =
    offersIn(question.prompt).length > 0 ||
    isPause(question) ||
    /nombre|name|nivel|level/.test(folded(question.prompt));
  // A program that reads keys itself may have acted on the Enter after it.
  return answer === "n" && !isOpen && !(question.takesKeys && question.kind === "line");
}

/** No answer started another game. That it offers none must rest on having tried them all. */
function withoutSecondGame<W>(guesser: Guesser, { first, isThorough }: Searched<W>, over: Trial<W>): Endings["again"] {
  const offersOne = first.strokes.some(
    ({ question, answer }) =>
      question &&
      guesser.offered(question, PLAY).some((guess) => guess.isSure && guess.answer === answer) &&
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
