import { isLimit } from "../../languages/faults.ts";
import {
  type Call,
  type Ending,
  type Host,
  type Program,
  type Read,
  type RunOptions,
  STOP,
  type Stop,
  type Wait,
} from "../../languages/runtime.ts";
import type { Screen } from "../../languages/screen.ts";
import { highlightMenuOn } from "./highlight.ts";
import { type Aside, typedAt } from "./keys.ts";
import {
  asideFor,
  findAside,
  identityOf,
  isAskedAgain,
  MAX_ASIDES_IN_A_ROW,
  type Question,
  questionOf,
} from "./question.ts";
import { questionsOf, type Stroke } from "./strokes.ts";

/** An answer that leads back to where it was given was probably refused. */
const COST_OF_A_REPEAT = 12;
const MAX_REPEATS = 2;
const MAX_DEPTH = 24;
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

export interface Search<W> {
  /** The answers that lead to where the search starts. */
  readonly from: readonly Stroke[];
  readonly watch: () => W;
  /** The answers to try at this point, the likeliest first. */
  readonly options: (trial: Trial<W>, question: Question) => readonly Stroke[];
  /** Any other word names the state that the program is in, apart from its question. */
  readonly judge: (trial: Trial<W>) => "found" | "dead" | (string & {});
  readonly maxRuns: number;
  readonly run?: RunOptions;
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
export class Explorer {
  readonly #program: Program;
  readonly #asides: readonly Aside[];
  #runaways = 0;

  constructor(program: Program, asides: readonly Aside[]) {
    this.#program = program;
    this.#asides = asides;
  }

  /** Types these answers, and stops at the next question. */
  async try<W extends Watcher>(strokes: readonly Stroke[], watch: () => W, run: RunOptions = {}): Promise<Trial<W>> {
    const search = { from: [], watch, options: () => [], judge: () => "", maxRuns: 1, run };
    return (await this.#follow(search, { strokes, cost: 0, repeats: 0 }, new Set())).trial;
  }

  /** The cheapest answers that `judge` accepts. Each run goes on with the likeliest until it leads nowhere new. */
  async search<W extends Watcher>(search: Search<W>): Promise<Searched<W>> {
    const seen = new Set<string>();
    const waiting: Branch[] = [];
    let branch: Branch | undefined = { strokes: [], cost: 0, repeats: 0 };
    let first: Trial<W> | undefined;
    for (let runs = 0; branch && (runs === 0 || (runs < search.maxRuns && this.#runaways < MAX_RUNAWAYS)); runs++) {
      const { trial, branches, states } = await this.#follow(search, branch, seen);
      first ??= trial;
      if (search.judge(trial) === "found") return { found: trial, first, isThorough: false };
      for (const state of states) seen.add(state);
      waiting.push(...branches);
      branch = waiting.sort((a, b) => a.cost - b.cost).shift();
    }
    const isThorough = [...waiting, ...(branch ? [branch] : [])].every(({ strokes }) => strokes.length > 1);
    return { found: undefined, first: first as Trial<W>, isThorough };
  }

  async #follow<W extends Watcher>(search: Search<W>, branch: Branch, seen: ReadonlySet<string>) {
    const { host, ending } = await this.#program.run(() => new Follower(search, branch, seen, this.#asides), {
      ...search.run,
      locate: "reads",
    });
    if (ending.kind === "fault" && isLimit(ending.fault)) this.#runaways++;
    return { trial: host.finish(ending), branches: host.branches, states: host.states };
  }
}

/** The host of one experiment. */
class Follower<W extends Watcher> implements Host {
  /** The ways not taken, and the states passed through. */
  readonly branches: Branch[] = [];
  readonly states = new Set<string>();
  readonly #search: Search<W>;
  readonly #branch: Branch;
  readonly #seen: ReadonlySet<string>;
  readonly #asides: readonly Aside[];
  readonly #watcher: W;
  readonly #given: Stroke[] = [];
  readonly #newAsides: Aside[] = [];
  #question: Question | undefined;
  #screen: Screen | undefined;
  #asidesInARow = 0;

  constructor(search: Search<W>, branch: Branch, seen: ReadonlySet<string>, asides: readonly Aside[]) {
    this.#search = search;
    this.#branch = branch;
    this.#seen = seen;
    this.#asides = asides;
    this.#watcher = search.watch();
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

  read(read: Read): string | Stop {
    const items = read.takesKeys ? highlightMenuOn(read.screen)?.items : undefined;
    const question = { ...questionOf(read, this.#question), items };
    this.#question = question;
    const aside = findAside([...this.#asides, ...this.#newAsides], question);
    this.#watcher.look?.(read.screen, aside ? "pause" : "read");
    if (aside) return ++this.#asidesInARow > MAX_ASIDES_IN_A_ROW ? STOP : typedAt(read, aside.answer);

    this.#asidesInARow = 0;
    const { from } = this.#search;
    const stroke =
      from[this.#given.length] ?? this.#branch.strokes[this.#given.length - from.length] ?? this.#choose(question);
    if (!stroke) return STOP;
    if (stroke.isAside) this.#newAsides.push(asideFor(question, stroke.answer, questionsOf(this.#given)));
    this.#given.push({ ...stroke, question });
    return typedAt(read, this.#watcher.type(stroke));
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
    if (verdict === "found" || verdict === "dead" || trial.strokes.length >= MAX_DEPTH) return undefined;
    const state = `${verdict} ${identityOf(question)}`;
    const wasHere = this.states.has(state) || this.#seen.has(state);
    const isRefusal = !wasHere && isAskedAgain(trial.strokes.at(-1)?.question, question);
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
