// How a program is left, and how another game is started.
import { text } from "../../common/text.ts";
import type { Experiment, Goal, SearchResult, Setup, Watcher } from "./goal.ts";
import { distinct, type Guesser, isPause } from "./guesser.ts";
import { ASKS_FOR_ANOTHER_GAME, type Intent, PLAY, QUIT } from "./intent.ts";
import type { KeySearch } from "./key-search.ts";
import { isMenu } from "./menus.ts";
import { offersIn } from "./offers.ts";
import { folded, isSameQuestion, type Question } from "./prompt.ts";
import { isBinding, type Reply } from "./reply.ts";
import type { Impasse } from "./unfollowed.ts";

const MAX_RUNS = 50;
const MAX_ANSWERS_TRIED = 16;

export interface GameOver<W> extends Setup<W> {
  /** The answers that lead to the end of a game, and where they leave the program. */
  readonly from: readonly Reply[];
  readonly experiment: Experiment<W>;
  /** The answers that led to the first game. */
  readonly start: readonly Reply[];
  isNewGame(experiment: Experiment<W>): boolean;
}

export interface Endings {
  /** Nothing if every answer was seen to end the program, or to start no game. */
  readonly again: readonly Reply[] | Impasse | undefined;
  /** Nothing for a program that waits, and is left in some other way. */
  readonly quit: readonly Reply[] | undefined;
}

/** An answer that says what it does is given even if it does not do it, so that the fault shows. `works` is what did. */
export async function findEndings<W extends Watcher>(
  explorer: KeySearch<W>,
  over: GameOver<W>,
): Promise<Endings & { readonly works: Readonly<Record<keyof Endings, boolean>> }> {
  const { guesser } = explorer;
  const { from, watch, run, start, isNewGame } = over;
  const search = (options: Goal<W>["options"], judge: Goal<W>["judge"]): Promise<SearchResult<W>> =>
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
    (experiment) => {
      if (experiment.ending)
        return experiment.ending.kind === "finished" || experiment.replies.every(({ isSure }) => isSure)
          ? "found"
          : "dead";
      // "No" to another game, or "quit", is not free to start one.
      if (isNewGame(experiment)) return meansToQuit(guesser, experiment.replies.at(-1)) ? "found" : "dead";
      return "";
    },
  );
  const replaying = await search(
    (_, question) =>
      distinct([
        ...start.filter((reply) => isSameQuestion(reply.question, question)),
        ...guesser.towardsGame(question),
      ]),
    (experiment) => (isNewGame(experiment) ? "found" : experiment.ending ? "dead" : ""),
  );
  const crashed = leaving.first.ending && leaving.first.replies.every(isBinding) ? leaving.first : undefined;
  return {
    again: replaying.found?.replies ?? withoutSecondGame(guesser, replaying, over.experiment),
    quit: (leaving.found ?? crashed)?.replies,
    works: { again: replaying.found !== undefined, quit: leaving.found !== undefined },
  };
}

/** How a program is left from its menu. An entry that says that it quits is taken at its word, and judged. */
export async function findWayOut<W extends Watcher>(
  explorer: KeySearch<W>,
  from: readonly Reply[],
  menu: Question | undefined,
  intent: Intent,
): Promise<readonly Reply[] | Impasse> {
  const { guesser } = explorer;
  const stated = menu ? guesser.offered(menu, intent).filter(({ isSure }) => isSure) : [];
  const { found, first } = await explorer.search({
    from,
    maxRuns: MAX_RUNS / 2,
    options: ({ replies }, question) =>
      replies.length === 0 && stated.length > 0 ? stated : guesser.all(question, intent),
    judge: ({ replies, question, ending }) =>
      ending?.kind === "finished" ? "found" : ending || (replies.length > 0 && isMenu(question, menu)) ? "dead" : "",
  });
  if (found ?? stated.length > 0) return (found ?? first).replies;
  return { what: text("cómo se sale del programa", "how the program is left"), question: menu, screen: first.screen };
}

/** Whether this was the plain way to say "no more". A program is given both cases before it is blamed. */
function meansToQuit(guesser: Guesser, last: Reply | undefined): boolean {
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
function withoutSecondGame<W>(
  guesser: Guesser,
  { first, isThorough }: SearchResult<W>,
  over: Experiment<W>,
): Endings["again"] {
  const offersOne = first.replies.some(
    ({ question, answer }) =>
      question &&
      guesser.offered(question, PLAY).some((guess) => guess.isSure && guess.answer === answer) &&
      ASKS_FOR_ANOTHER_GAME.test(folded(question.prompt)),
  );
  if (offersOne && first.ending) return first.replies;
  if (isThorough && !offersOne && first.ending) return undefined;
  const what = text(
    "cómo se sale de una partida acabada, o se empieza otra",
    "how a finished game is left, or another started",
  );
  return { what, question: over.question, screen: over.screen };
}
