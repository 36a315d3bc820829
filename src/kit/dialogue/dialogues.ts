import {
  type Call,
  type Host,
  type Program,
  type Read,
  type Run,
  type RunOptions,
  STOP,
  type Stop,
  type Wait,
} from "../../languages/runtime.ts";
import type { Screen } from "../../languages/screen.ts";
import { GO_ON, Guesser, isYesOrNo } from "./guesser.ts";
import { type Aside, ENTER, typedAt } from "./keys.ts";
import { asideFor, findAside, isSameQuestion, MAX_ASIDES_IN_A_ROW, type Question, questionOf } from "./question.ts";

const MAX_SUSPECTS = 3;
const MAX_WIDE_SUSPECTS = 8;
const MAX_ASIDES = 12;
const ANSWERS_TRIED = 2;

/** How a lab rates a run. */
export interface Progress {
  readonly passed: boolean;
  /** How far the dialogue went right, in any unit that grows. */
  readonly reached: number;
}

/** A host that is also told what it is being asked, in the runs that keep the program's text. */
export interface Listener extends Host {
  read(read: Read, question?: Question): string | Stop;
}

export interface Dialogue<H extends Listener> {
  readonly makeHost: () => H;
  readonly options?: RunOptions;
  /** The questions that the host has answers for. Any other may be an aside. Left out, the latest new ones may. */
  readonly known?: readonly Question[] | undefined;
  /** Whether a question that is not known could be an aside. Left out, any could. */
  readonly mayBeAside?: (question: Question) => boolean;
  /**
   * For a lab that misses a swallowed answer only many reads later. It suspects the lines that read earlier too,
   * and two pauses in a row, at the cost of more runs for a program that fails.
   */
  readonly search?: "wide";
  /** Called once for each run. */
  readonly rate: (run: Conversed<H>) => Progress;
  /** A second opinion on a guess that helped, given a way to run another dialogue with it. */
  readonly confirm?: (runWithGuess: <C extends Host>(makeHost: () => C) => Promise<Run<C>>) => Promise<boolean>;
}

/** All that passed in a run. A failed run always has its text. */
export interface Transcript {
  /** Each question that the host was asked, with its answer if it gave one. */
  readonly exchanges: readonly { readonly question: Question; readonly answer: string | undefined }[];
  /** Every answer, those to asides too, as it was typed. */
  readonly typed: readonly string[];
  readonly screen: Screen | undefined;
}

export interface Conversed<H extends Host> extends Run<H> {
  readonly transcript: Transcript;
}

/**
 * Runs the dialogues of one submission, and learns its asides: the questions that come only now and then.
 * `tecla := ReadKey` after a match looks like any question, and would swallow the next answer. When a dialogue fails,
 * each question that may be an aside is answered as one, and stays one if that gets further.
 * A run that fails always comes back with the locations of its calls.
 */
export class Dialogues {
  readonly #asides: Aside[];
  readonly #guesser: Guesser;
  /** A run has passed only once its host knew the questions. */
  #needsQuestions = false;

  /** It adds to `asides`. */
  constructor(asides: Aside[] = [], guesser = new Guesser([])) {
    this.#asides = asides;
    this.#guesser = guesser;
  }

  async run<H extends Listener>(program: Program, dialogue: Dialogue<H>): Promise<Conversed<H>> {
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
  runOnce<H extends Listener>(program: Program, makeHost: () => H, options: RunOptions): Promise<Conversed<H>> {
    return converse(program, makeHost, { ...options, locate: options.locate || this.#usualLocate }, this.#asides);
  }

  get #usualLocate(): "reads" | false {
    return this.#needsQuestions || this.#asides.length > 0 ? "reads" : false;
  }

  /** The sets of asides to try, the likeliest first. */
  #guessesFor<H extends Listener>(
    { ending, transcript }: Conversed<H>,
    { known, search, mayBeAside = () => true }: Dialogue<H>,
  ): Aside[][] {
    if (ending.kind === "fault" && ending.fault.kind !== "crash") return [];
    const suspects = known
      ? strangers(transcript, known).filter(mayBeAside).slice(0, MAX_SUSPECTS)
      : newcomers(transcript, search).filter(mayBeAside);
    const others = (question: Question): readonly Question[] => known?.filter((one) => one !== question) ?? [];
    const singles = suspects.map((question) => {
      const offered = this.#guesser.offered(question, GO_ON).map(({ answer }) => answer);
      const answers = isYesOrNo(question) ? offered.slice(0, ANSWERS_TRIED) : [ENTER, ...offered.slice(0, 1)];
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

async function converse<H extends Listener>(
  program: Program,
  makeHost: () => H,
  options: RunOptions,
  asides: readonly Aside[],
): Promise<Conversed<H>> {
  const run = await program.run(() => new Interpreter(makeHost(), asides, Boolean(options.locate)), options);
  return { ...run, host: run.host.inner, transcript: run.host };
}

/** Stands between a program and its host: answers the asides, and keeps the transcript. */
class Interpreter<H extends Listener> implements Host, Transcript {
  readonly inner: H;
  readonly exchanges: Transcript["exchanges"][number][] = [];
  readonly typed: string[] = [];
  screen: Screen | undefined;
  readonly print?: (text: string, screen: Screen) => void;
  readonly #asides: readonly Aside[];
  readonly #heedsQuestions: boolean;
  #asidesInARow = 0;

  constructor(inner: H, asides: readonly Aside[], heedsQuestions: boolean) {
    this.inner = inner;
    this.#asides = asides;
    this.#heedsQuestions = heedsQuestions;
    if (!heedsQuestions && !inner.print) return;
    this.print = (text, screen) => {
      this.screen = screen;
      inner.print?.(text, screen);
    };
  }

  call(call: Call): string | Stop | undefined {
    return this.inner.call(call);
  }

  pause(wait: Wait): Stop | undefined {
    return this.inner.pause?.(wait);
  }

  delay(milliseconds: number, screen: Screen): void {
    this.inner.delay?.(milliseconds, screen);
  }

  read(read: Read): string | Stop {
    const question = this.#heedsQuestions ? questionOf(read) : undefined;
    const aside = question && findAside(this.#asides, question);
    if (aside && ++this.#asidesInARow <= MAX_ASIDES_IN_A_ROW)
      return this.inner.pause?.(read) ?? this.#type(typedAt(read, aside.answer));
    if (!aside) this.#asidesInARow = 0;
    const answer = this.inner.read(read, question);
    if (question) this.exchanges.push({ question, answer: answer === STOP ? undefined : answer });
    return answer === STOP ? STOP : this.#type(answer);
  }

  #type(answer: string): string {
    this.typed.push(answer);
    return answer;
  }
}
