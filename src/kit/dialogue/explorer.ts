import { isLimit } from "../../languages/faults.ts";
import {
  type Call,
  type Ending,
  type Program,
  type Read,
  type RunOptions,
  STOP,
  type Stop,
  type Wait,
} from "../../languages/runtime.ts";
import type { Screen } from "../../languages/screen.ts";
import { Crossroads } from "./crossroads.ts";
import { type Errand, isGiven, isRefused, missingFrom, reorderings } from "./errand.ts";
import type { Guesser } from "./guesser.ts";
import { highlightMenuOn } from "./highlight.ts";
import { Interpreter, type Listener } from "./interpreter.ts";
import type { Aside } from "./keys.ts";
import { isMenu } from "./menus.ts";
import { asideFor, COMPLAINT, findAside, identityOf, isAskedAgain, lastLineOf, type Question } from "./question.ts";
import { answersOf, isCommand, questionsOf, type Stroke } from "./strokes.ts";

/** An answer that leads back to where it was given was probably refused. */
const COST_OF_A_REPEAT = 12;
const MAX_FREE_REFUSALS = 8;
const MAX_REPEATS = 2;
const MAX_DEPTH = 24;
/** An experiment is a few moves long. */
const MAX_ASIDES_IN_A_ROW = 60;
/** Each costs a whole budget of steps. */
const MAX_RUNAWAYS = 2;

/** The lab's side of an experiment: it keeps what is drawn, and fills the blanks of an answer. */
export interface Watcher {
  call(call: Call): string | undefined;
  /** The program waits, or lets time pass. */
  look?(screen: Screen, why: "read" | "pause" | "delay" | "end"): void;
  /** What to type for the stroke that is given now. */
  type(stroke: Stroke): string;
}

/** How an experiment stands. */
export interface Trial<W> {
  readonly watcher: W;
  /** The answers given after the search's own start. */
  readonly strokes: readonly Stroke[];
  /** Those of them that answer their question whenever it comes. */
  readonly asides: readonly Aside[];
  /** What the program now asks. Nothing once it has ended. */
  readonly question: Question | undefined;
  readonly ending: Ending | undefined;
  readonly screen: Screen | undefined;
}

/** How a program is run and watched. */
export interface Setup<W> {
  readonly watch: () => W;
  readonly run: RunOptions;
}

export interface Search<W> extends Partial<Setup<W>> {
  /** The answers that lead to where the search starts. */
  readonly from: readonly Stroke[];
  /** The answers to try at this point, the likeliest first. */
  readonly options: (trial: Trial<W>, question: Question) => readonly Stroke[];
  /** "refused" is that the last answer was not taken. Any other word names the program's state, apart from its question. */
  readonly judge: (trial: Trial<W>) => "found" | "dead" | "refused" | (string & {});
  readonly maxRuns: number;
}

export interface ErrandSearch<W> extends Omit<Search<W>, "options" | "judge"> {
  readonly judge: (trial: Trial<W>) => "found" | "dead" | undefined;
  /** All that is left is to get back to the menu. */
  readonly isDone?: (trial: Trial<W>) => boolean;
  /** A question that calls for some answers is given no others. */
  readonly isStrict?: boolean;
}

export interface Searched<W> {
  readonly found: Trial<W> | undefined;
  /** Where the likeliest answers led. */
  readonly first: Trial<W>;
  /** Every answer to the first question was tried. */
  readonly isThorough: boolean;
}

interface Branch {
  readonly strokes: readonly Stroke[];
  readonly cost: number;
  readonly repeats: number;
}

/** Finds out how a program is played by trying answers. Runs are repeatable, so going back is running again. */
export class Explorer<W extends Watcher> {
  readonly guesser: Guesser;
  /** For each experiment that does not give its own. */
  setup: Setup<W>;
  readonly #program: Program;
  readonly #asides: Aside[];
  #runaways = 0;

  /** It adds to `asides`. */
  constructor(program: Program, guesser: Guesser, asides: Aside[], setup: Setup<W>) {
    this.#program = program;
    this.guesser = guesser;
    this.#asides = asides;
    this.setup = setup;
  }

  /** Types these answers, and stops at the next question. */
  async try(strokes: readonly Stroke[], setup: Partial<Setup<W>> = {}): Promise<Trial<W>> {
    const search = { ...setup, from: [], options: () => [], judge: () => "dead", maxRuns: 1 };
    return (await this.#follow(search, { strokes, cost: 0, repeats: 0 }, new Set())).trial;
  }

  /** Takes the asides of a search that succeeded for good, and gives its other answers. */
  adopt({ strokes, asides }: Trial<W>): Stroke[] {
    this.#asides.push(...asides);
    return strokes.filter(({ isAside }) => !isAside);
  }

  /** For a search whose result turns out to be of no use. */
  disown({ asides }: Trial<W>): void {
    this.#asides.splice(0, this.#asides.length, ...this.#asides.filter((aside) => !asides.includes(aside)));
  }

  /** The cheapest answers that `judge` accepts. Each run goes on with the likeliest until it leads nowhere new. */
  async search(search: Search<W>): Promise<Searched<W>> {
    const seen = new Set<string>();
    const waiting: Branch[] = [];
    let branch: Branch | undefined = { strokes: [], cost: 0, repeats: 0 };
    let first: Trial<W> | undefined;
    for (let runs = 0; branch && (runs === 0 || (runs < search.maxRuns && this.#runaways < MAX_RUNAWAYS)); runs++) {
      const { trial, branches, states } = await this.#follow(search, branch, seen);
      first ??= trial;
      const verdict = search.judge(trial);
      if (verdict === "found") return { found: trial, first, isThorough: false };
      for (const state of states) seen.add(state);
      waiting.push(...branches);
      branch = takeNext(waiting, verdict === "refused" ? { ...branch, strokes: trial.strokes } : undefined);
    }
    const isThorough = [...waiting, ...(branch ? [branch] : [])].every(({ strokes }) => strokes.length > 1);
    return { found: undefined, first: first as Trial<W>, isThorough };
  }

  /** A search that gives an errand's numbers and makes its choices. */
  async runErrand(errand: Errand, search: ErrandSearch<W>): Promise<Searched<W>> {
    let complete: Trial<W> | undefined;
    const searched = await this.search({
      ...search,
      options: (trial, question) => {
        const crossroads = new Crossroads(this.guesser, errand, trial.strokes, question);
        if (search.isDone?.(trial)) return crossroads.waysBack();
        const all = crossroads.answers();
        return search.isStrict && all[0]?.isSure ? all.filter(({ isSure }) => isSure) : all;
      },
      judge(trial) {
        const { strokes, question, ending } = trial;
        if (isRefused(strokes.at(-1), question)) return "refused";
        const given = Object.keys(errand.numbers).filter((name) => isGiven(errand, strokes, name));
        if (missingFrom(errand, strokes).length === 0 && isMenu(question, errand.menu)) complete ??= trial;
        // A choice shows only at the end, so until then each way to make it is a state of its own.
        const chosen = errand.choices
          ? strokes.map(({ answer, question: asked }) => `${asked && identityOf(asked)} ${answer.toLowerCase()}`)
          : [];
        return search.judge(trial) ?? (ending ? "dead" : [...given, ...new Set(chosen)].join());
      },
    });
    for (const order of complete && !searched.found ? reorderings(complete.strokes) : []) {
      const options = ({ strokes }: Trial<W>): Stroke[] => order.slice(strokes.length, strokes.length + 1);
      const judge = (trial: Trial<W>): string => search.judge(trial) ?? `${trial.strokes.length}`;
      const { found } = await this.search({ ...search, maxRuns: 1, options, judge });
      if (found) return { ...searched, found };
    }
    return searched;
  }

  async #follow(search: Search<W>, branch: Branch, seen: ReadonlySet<string>) {
    const makeHost = () => {
      const asides = [...this.#asides];
      const follower = new Follower(search, (search.watch ?? this.setup.watch)(), branch, seen, asides);
      return new Interpreter(follower, { asides, maxAsidesInARow: MAX_ASIDES_IN_A_ROW, heedsQuestions: true });
    };
    const { host, ending } = await this.#program.run(makeHost, { ...this.setup.run, ...search.run, locate: "reads" });
    if (ending.kind === "fault" && isLimit(ending.fault)) this.#runaways++;
    const { inner } = host;
    return { trial: inner.finish(ending), branches: inner.branches, states: inner.states };
  }
}

/** The cheapest. But a refusal says nothing against the answers before it, so there the next one is tried at no more cost. */
function takeNext(waiting: Branch[], refused: Branch | undefined): Branch | undefined {
  waiting.sort((a, b) => a.cost - b.cost);
  if (!refused) return waiting.shift();
  const before = answersOf(refused.strokes.slice(0, -1)).join("\n");
  const at = waiting.findIndex(
    ({ strokes, cost }) =>
      cost <= refused.cost + MAX_FREE_REFUSALS &&
      strokes.length === refused.strokes.length &&
      answersOf(strokes.slice(0, -1)).join("\n") === before,
  );
  const [next] = waiting.splice(Math.max(0, at), 1);
  return next && at >= 0 ? { ...next, cost: refused.cost } : next;
}

/** The host of one experiment. */
class Follower<W extends Watcher> implements Listener {
  readonly namesKeys = true;
  /** The ways not taken, and the states passed through. */
  readonly branches: Branch[] = [];
  readonly states = new Set<string>();
  readonly #search: Search<W>;
  readonly #branch: Branch;
  readonly #seen: ReadonlySet<string>;
  readonly #asides: Aside[];
  readonly #watcher: W;
  readonly #given: Stroke[] = [];
  readonly #newAsides: Aside[] = [];
  #question: Question | undefined;
  #screen: Screen | undefined;

  constructor(search: Search<W>, watcher: W, branch: Branch, seen: ReadonlySet<string>, asides: Aside[]) {
    this.#search = search;
    this.#branch = branch;
    this.#seen = seen;
    this.#asides = asides;
    this.#watcher = watcher;
  }

  call(call: Call): string | undefined {
    return this.#watcher.call(call);
  }

  print(_: string, screen: Screen): void {
    this.#screen = screen;
  }

  pause({ screen }: Wait): undefined {
    this.#watcher.look?.(screen, "pause");
  }

  delay(_: number, screen: Screen): void {
    this.#watcher.look?.(screen, "delay");
  }

  read(read: Read, asked?: Question): string | Stop {
    const items = read.takesKeys ? highlightMenuOn(read.screen)?.items : undefined;
    const question = { ...(asked as Question), items };
    this.#question = question;
    this.#watcher.look?.(read.screen, "read");
    // An aside gets here only once its answer has been seen to lead nowhere.
    if (findAside(this.#asides, question)) return STOP;

    const { from } = this.#search;
    const stroke =
      from[this.#given.length] ?? this.#branch.strokes[this.#given.length - from.length] ?? this.#choose(question);
    if (!stroke) return STOP;
    // An aside would also answer this question where it asks for a number.
    const numbers = this.#given.filter(({ answer }) => answer.includes("$"));
    const isAside =
      stroke.isAside &&
      !numbers.some((other) => other.question?.prompt.trim() && lastLineOf(other.question) === lastLineOf(question));
    if (isAside) {
      const aside = asideFor(question, stroke.answer, questionsOf(this.#given));
      for (const list of [this.#asides, this.#newAsides]) list.push(aside);
    }
    this.#given.push({ ...stroke, isAside, question });
    return this.#watcher.type(stroke);
  }

  finish(ending: Ending): Trial<W> {
    if (ending.kind === "stopped") return this.#trial(this.#question);
    if (this.#screen) this.#watcher.look?.(this.#screen, "end");
    return { ...this.#trial(undefined), ending };
  }

  #trial(question: Question | undefined): Trial<W> {
    const strokes = this.#given.slice(this.#search.from.length);
    return {
      watcher: this.#watcher,
      strokes,
      asides: this.#newAsides,
      question,
      ending: undefined,
      screen: this.#screen,
    };
  }

  #choose(question: Question): Stroke | undefined {
    const trial = this.#trial(question);
    const verdict = this.#search.judge(trial);
    if (["found", "dead", "refused"].includes(verdict) || trial.strokes.length >= MAX_DEPTH) return undefined;
    const state = `${verdict} ${identityOf(question)}`;
    const wasHere = this.states.has(state) || this.#seen.has(state);
    const last = trial.strokes.at(-1);
    // A command that works comes back to the same prompt too.
    const isRefusal =
      !wasHere && isAskedAgain(last?.question, question) && (!isCommand(last) || COMPLAINT.test(question.prompt));
    const isRepeat = wasHere || isRefusal;
    const repeats = this.#branch.repeats + Number(isRepeat);
    if (repeats > MAX_REPEATS) return undefined;
    this.states.add(state);
    const options = this.#search.options(trial, question);
    const cost = this.#branch.cost + (isRepeat ? COST_OF_A_REPEAT : 0);
    for (const [rank, option] of options.entries()) {
      if (rank > 0 || isRepeat) this.branches.push({ strokes: [...trial.strokes, option], cost: cost + rank, repeats });
    }
    return isRepeat ? undefined : options[0];
  }
}
