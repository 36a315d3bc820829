import type { Host, Program, Run, RunOptions } from "../../languages/runtime.ts";
import { Guesser, isYesOrNo } from "./guesser.ts";
import { GO_ON } from "./intent.ts";
import { type Aside, ENTER } from "./keys.ts";
import { type Planner, Playback, type Transcript } from "./playback.ts";
import { asideFor, isSameQuestion, type Question } from "./prompt.ts";
import { answersOf } from "./reply.ts";

const MAX_ASIDES_IN_A_ROW = 400;
const MAX_SUSPECTS = 3;
const MAX_WIDE_SUSPECTS = 8;
const MAX_ASIDES = 12;

/** How a lab rates a run. */
export interface Progress {
  readonly passed: boolean;
  /** How far the dialogue went right, in any unit that grows. */
  readonly reached: number;
}

export interface Dialogue<H extends Planner> {
  readonly makeHost: () => H;
  readonly options?: RunOptions;
  /** The questions that the host has answers for. Any other may be an aside. Left out, the latest new ones may. */
  readonly known?: readonly Question[] | undefined;
  /** Whether a question that is not known could be an aside. Left out, any could. */
  readonly mayBeAside?: (question: Question, wasAnswered: boolean) => boolean;
  /**
   * For a lab that misses a swallowed answer only many reads later. It suspects the lines that read earlier too,
   * and two pauses in a row, at the cost of more runs for a program that fails.
   */
  readonly search?: "wide";
  /** Called once for each run. */
  readonly rate: (run: PlayedRun<H>) => Progress;
  /** A second opinion on a guess that helped, given a way to run another dialogue with it. */
  readonly confirm?: (runWithGuess: <C extends Host>(makeHost: () => C) => Promise<Run<C>>) => Promise<boolean>;
}

export interface PlayedRun<H extends Host> extends Run<H> {
  readonly transcript: Transcript;
}

/**
 * Runs the dialogues of one submission, and learns its asides: the questions that come only now and then.
 * `tecla := ReadKey` after a match looks like any question, and would swallow the next answer. When a dialogue fails,
 * each question that may be an aside is answered as one, and stays one if that gets further.
 * A run that fails always comes back with the locations of its calls.
 */
export class AsideFinder {
  readonly #asides: Aside[];
  readonly #guesser: Guesser;
  /** A run has passed only once its host knew the questions. */
  #needsQuestions = false;

  /** It adds to `asides`. */
  constructor(asides: Aside[] = [], guesser = new Guesser([])) {
    this.#asides = asides;
    this.#guesser = guesser;
  }

  async run<H extends Planner>(program: Program, dialogue: Dialogue<H>): Promise<PlayedRun<H>> {
    const attempt = async (asides: readonly Aside[], locate: RunOptions["locate"]) => {
      const run = await converse(program, dialogue.makeHost, { ...dialogue.options, locate: locate ?? false }, asides);
      return { run, locate, ...dialogue.rate(run) };
    };
    let best = await attempt(this.#asides, dialogue.options?.locate || this.#usualLocate);
    if (best.passed) return best.run;
    if (best.locate !== true) {
      best = await attempt(this.#asides, true);
      this.#needsQuestions ||= best.passed;
    }

    for (let guesses = this.#guessesFor(best.run, dialogue); !best.passed && this.#asides.length < MAX_ASIDES; ) {
      const [guess, ...others] = guesses;
      if (!guess) break;
      guesses = others;
      const asides = [...this.#asides, ...guess];
      const tried = await attempt(asides, "reads");
      const runWithGuess = <C extends Host>(makeHost: () => C): Promise<Run<C>> =>
        converse(program, makeHost, { ...dialogue.options, locate: true }, asides);
      if ((tried.passed || tried.reached > best.reached) && (await (dialogue.confirm?.(runWithGuess) ?? true))) {
        this.#asides.push(...guess);
        best = tried;
        guesses = this.#guessesFor(tried.run, dialogue);
      }
    }
    const needsLocations = !best.passed || dialogue.options?.locate === true;
    return needsLocations && best.locate !== true ? (await attempt(this.#asides, true)).run : best.run;
  }

  /** One run with what has been learned, which learns nothing more. */
  runOnce<H extends Planner>(program: Program, makeHost: () => H, options: RunOptions): Promise<PlayedRun<H>> {
    return converse(program, makeHost, { ...options, locate: options.locate || this.#usualLocate }, this.#asides);
  }

  get #usualLocate(): "reads" | false {
    return this.#needsQuestions || this.#asides.length > 0 ? "reads" : false;
  }

  /** The sets of asides to try, the likeliest first. */
  #guessesFor<H extends Planner>(
    { ending, transcript }: PlayedRun<H>,
    { known, search, mayBeAside = () => true }: Dialogue<H>,
  ): Aside[][] {
    if (ending.kind === "fault" && ending.fault.kind !== "crash") return [];
    const isSuspect = (question: Question): boolean =>
      mayBeAside(
        question,
        transcript.exchanges.some((said) => said.question === question && said.answer !== undefined),
      );
    const suspects = known
      ? strangers(transcript, known).filter(isSuspect).slice(0, MAX_SUSPECTS)
      : newcomers(transcript, search).filter(isSuspect);
    const others = (question: Question): readonly Question[] => known?.filter((one) => one !== question) ?? [];
    const singles = suspects.map((question) => {
      const offered = this.#guesser.offered(question, GO_ON).slice(0, 1);
      const answers = answersOf(isYesOrNo(question) ? this.#guesser.asides(question) : [{ answer: ENTER }, ...offered]);
      return [...new Set(answers)].map((answer) => asideFor(question, answer, others(question)));
    });
    const firsts = singles.flatMap((asides) => asides.slice(0, 1));
    const pairs = search === "wide" || known ? firsts.slice(1).map((_, at) => firsts.slice(at, at + 2)) : [];
    return [...singles.flat().map((aside) => [aside]), ...pairs];
  }
}

/** The questions of a run that are none of those known, in the order that they came. */
export function strangers({ exchanges }: Transcript, known: readonly Question[]): Question[] {
  const found: Question[] = [];
  for (const { question } of exchanges) {
    if (![...known, ...found].some((other) => isSameQuestion(other, question))) found.push(question);
  }
  return found;
}

/** The lines that have just taken their first answer, the latest first. Enter, as on a title screen, does not count. */
function newcomers({ exchanges }: Transcript, search: "wide" | undefined): Question[] {
  const answered = exchanges.filter(({ answer }, at) => answer !== "" || at === exchanges.length - 1);
  const isNew = ({ question }: (typeof answered)[number], at: number): boolean =>
    question.at !== undefined &&
    answered.findIndex((other) => other.question.at === question.at) === at &&
    (search === "wide" || at >= answered.length - MAX_SUSPECTS);
  return answered
    .filter(isNew)
    .map(({ question }) => question)
    .reverse()
    .slice(0, MAX_WIDE_SUSPECTS);
}

async function converse<H extends Planner>(
  program: Program,
  makeHost: () => H,
  options: RunOptions,
  asides: readonly Aside[],
): Promise<PlayedRun<H>> {
  const briefing = { asides, maxAsidesInARow: MAX_ASIDES_IN_A_ROW, heedsQuestions: Boolean(options.locate) };
  const run = await program.run(() => new Playback(makeHost(), briefing), options);
  return { ...run, host: run.host.inner, transcript: run.host };
}
