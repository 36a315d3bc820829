import { type Call, type Ending, type Read, STOP, type Stop, type Wait } from "../../languages/runtime.ts";
import type { Screen } from "../../languages/screen.ts";
import type { Branch, Experiment, Goal, Watcher } from "./goal.ts";
import { highlightMenuOn } from "./highlight.ts";
import type { Aside } from "./keys.ts";
import type { Planner } from "./playback.ts";
import { asideFor, COMPLAINT, findAside, identityOf, isAskedAgain, lastLineOf, type Question } from "./prompt.ts";
import { isCommand, questionsOf, type Reply } from "./reply.ts";

/** An answer that leads back to where it was given was probably refused. */
const COST_OF_A_REPEAT = 12;
const MAX_REPEATS = 2;
const MAX_DEPTH = 24;

/** The host of one experiment. */
export class Experimenter<W extends Watcher> implements Planner {
  readonly namesKeys = true;
  /** The ways not taken, and the states passed through. */
  readonly branches: Branch[] = [];
  readonly states = new Set<string>();
  readonly #search: Goal<W>;
  readonly #branch: Branch;
  readonly #seen: ReadonlySet<string>;
  readonly #asides: Aside[];
  readonly #watcher: W;
  readonly #given: Reply[] = [];
  readonly #newAsides: Aside[] = [];
  #question: Question | undefined;
  #screen: Screen | undefined;

  constructor(search: Goal<W>, watcher: W, branch: Branch, seen: ReadonlySet<string>, asides: Aside[]) {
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
    const reply =
      from[this.#given.length] ?? this.#branch.replies[this.#given.length - from.length] ?? this.#choose(question);
    if (!reply) return STOP;
    // An aside would also answer this question where it asks for a number.
    const numbers = this.#given.filter(({ answer }) => answer.includes("$"));
    const isAside =
      reply.isAside &&
      !numbers.some((other) => other.question?.prompt.trim() && lastLineOf(other.question) === lastLineOf(question));
    if (isAside) {
      const aside = asideFor(question, reply.answer, questionsOf(this.#given));
      for (const list of [this.#asides, this.#newAsides]) list.push(aside);
    }
    this.#given.push({ ...reply, isAside, question });
    return this.#watcher.type(reply);
  }

  finish(ending: Ending): Experiment<W> {
    if (ending.kind === "stopped") return this.#experiment(this.#question);
    if (this.#screen) this.#watcher.look?.(this.#screen, "end");
    return { ...this.#experiment(undefined), ending };
  }

  #experiment(question: Question | undefined): Experiment<W> {
    const replies = this.#given.slice(this.#search.from.length);
    return {
      watcher: this.#watcher,
      replies,
      asides: this.#newAsides,
      question,
      ending: undefined,
      screen: this.#screen,
    };
  }

  #choose(question: Question): Reply | undefined {
    const experiment = this.#experiment(question);
    const verdict = this.#search.judge(experiment);
    if (["found", "dead", "refused"].includes(verdict) || experiment.replies.length >= MAX_DEPTH) return undefined;
    const state = `${verdict} ${identityOf(question)}`;
    const wasHere = this.states.has(state) || this.#seen.has(state);
    const last = experiment.replies.at(-1);
    // A command that works comes back to the same prompt too.
    const isRefusal =
      !wasHere && isAskedAgain(last?.question, question) && (!isCommand(last) || COMPLAINT.test(question.prompt));
    const isRepeat = wasHere || isRefusal;
    const repeats = this.#branch.repeats + Number(isRepeat);
    if (repeats > MAX_REPEATS) return undefined;
    this.states.add(state);
    const options = this.#search.options(experiment, question);
    const cost = this.#branch.cost + (isRepeat ? COST_OF_A_REPEAT : 0);
    for (const [rank, option] of options.entries()) {
      if (rank > 0 || isRepeat)
        this.branches.push({ replies: [...experiment.replies, option], cost: cost + rank, repeats });
    }
    return isRepeat ? undefined : options[0];
  }
}
