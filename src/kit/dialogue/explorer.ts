import { isLimit } from "../../languages/faults.ts";
import type { Program } from "../../languages/runtime.ts";
import { Crossroads } from "./crossroads.ts";
import { type Errand, isGiven, isRefused, missingFrom, reorderings } from "./errand.ts";
import { Follower } from "./follower.ts";
import type { Guesser } from "./guesser.ts";
import { Interpreter } from "./interpreter.ts";
import type { Aside } from "./keys.ts";
import { isMenu } from "./menus.ts";
import { identityOf } from "./question.ts";
import type { Branch, ErrandSearch, Search, Searched, Setup, Trial, Watcher } from "./search.ts";
import { answersOf, type Stroke } from "./strokes.ts";

const MAX_FREE_REFUSALS = 8;
/** An experiment is a few moves long. */
const MAX_ASIDES_IN_A_ROW = 60;
/** Each costs a whole budget of steps. */
const MAX_RUNAWAYS = 2;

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
