import { isLimit } from "../../languages/faults.ts";
import type { Program } from "../../languages/runtime.ts";
import { Experimenter } from "./experimenter.ts";
import type { Branch, Experiment, Goal, SearchResult, Setup, VisitGoal, Watcher } from "./goal.ts";
import type { Guesser } from "./guesser.ts";
import type { Aside } from "./keys.ts";
import { isGiven, isRefused, type MenuVisit, missingFrom, reorderings } from "./menu-visit.ts";
import { isMenu } from "./menus.ts";
import { Playback } from "./playback.ts";
import { identityOf } from "./prompt.ts";
import { answersOf, type Reply } from "./reply.ts";
import { VisitRanker } from "./visit-ranker.ts";

const MAX_FREE_REFUSALS = 8;
/** An experiment is a few moves long. */
const MAX_ASIDES_IN_A_ROW = 60;
/** Each costs a whole budget of steps. */
const MAX_RUNAWAYS = 2;

/** Finds out how a program is played by trying answers. Runs are repeatable, so going back is running again. */
export class KeySearch<W extends Watcher> {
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
  async try(replies: readonly Reply[], setup: Partial<Setup<W>> = {}): Promise<Experiment<W>> {
    const search = { ...setup, from: [], options: () => [], judge: () => "dead", maxRuns: 1 };
    return (await this.#follow(search, { replies, cost: 0, repeats: 0 }, new Set())).experiment;
  }

  /** Takes the asides of a search that succeeded for good, and gives its other answers. */
  adopt({ replies, asides }: Experiment<W>): Reply[] {
    this.#asides.push(...asides);
    return replies.filter(({ isAside }) => !isAside);
  }

  /** For a search whose result turns out to be of no use. */
  disown({ asides }: Experiment<W>): void {
    this.#asides.splice(0, this.#asides.length, ...this.#asides.filter((aside) => !asides.includes(aside)));
  }

  /** The cheapest answers that `judge` accepts. Each run goes on with the likeliest until it leads nowhere new. */
  async search(search: Goal<W>): Promise<SearchResult<W>> {
    const seen = new Set<string>();
    const waiting: Branch[] = [];
    let branch: Branch | undefined = { replies: [], cost: 0, repeats: 0 };
    let first: Experiment<W> | undefined;
    for (let runs = 0; branch && (runs === 0 || (runs < search.maxRuns && this.#runaways < MAX_RUNAWAYS)); runs++) {
      const { experiment, branches, states } = await this.#follow(search, branch, seen);
      first ??= experiment;
      const verdict = search.judge(experiment);
      if (verdict === "found") return { found: experiment, first, isThorough: false };
      for (const state of states) seen.add(state);
      waiting.push(...branches);
      branch = takeNext(waiting, verdict === "refused" ? { ...branch, replies: experiment.replies } : undefined);
    }
    const isThorough = [...waiting, ...(branch ? [branch] : [])].every(({ replies }) => replies.length > 1);
    return { found: undefined, first: first as Experiment<W>, isThorough };
  }

  /** A search that gives an errand's numbers and makes its choices. */
  async visitMenu(visit: MenuVisit, search: VisitGoal<W>): Promise<SearchResult<W>> {
    let complete: Experiment<W> | undefined;
    const searched = await this.search({
      ...search,
      options: (experiment, question) => {
        const ranker = new VisitRanker(this.guesser, visit, experiment.replies, question);
        if (search.isDone?.(experiment)) return ranker.waysBack();
        const all = ranker.answers();
        return search.isStrict && all[0]?.isSure ? all.filter(({ isSure }) => isSure) : all;
      },
      judge(experiment) {
        const { replies, question, ending } = experiment;
        if (isRefused(replies.at(-1), question)) return "refused";
        const given = Object.keys(visit.numbers).filter((name) => isGiven(visit, replies, name));
        if (missingFrom(visit, replies).length === 0 && isMenu(question, visit.menu)) complete ??= experiment;
        // A choice shows only at the end, so until then each way to make it is a state of its own.
        const chosen = visit.choices
          ? replies.map(({ answer, question: asked }) => `${asked && identityOf(asked)} ${answer.toLowerCase()}`)
          : [];
        return search.judge(experiment) ?? (ending ? "dead" : [...given, ...new Set(chosen)].join());
      },
    });
    for (const order of complete && !searched.found ? reorderings(complete.replies) : []) {
      const options = ({ replies }: Experiment<W>): Reply[] => order.slice(replies.length, replies.length + 1);
      const judge = (experiment: Experiment<W>): string => search.judge(experiment) ?? `${experiment.replies.length}`;
      const { found } = await this.search({ ...search, maxRuns: 1, options, judge });
      if (found) return { ...searched, found };
    }
    return searched;
  }

  async #follow(search: Goal<W>, branch: Branch, seen: ReadonlySet<string>) {
    const makeHost = () => {
      const asides = [...this.#asides];
      const experimenter = new Experimenter(search, (search.watch ?? this.setup.watch)(), branch, seen, asides);
      return new Playback(experimenter, { asides, maxAsidesInARow: MAX_ASIDES_IN_A_ROW, heedsQuestions: true });
    };
    const { host, ending } = await this.#program.run(makeHost, { ...this.setup.run, ...search.run, locate: "reads" });
    if (ending.kind === "fault" && isLimit(ending.fault)) this.#runaways++;
    const { inner } = host;
    return { experiment: inner.finish(ending), branches: inner.branches, states: inner.states };
  }
}

/** The cheapest. But a refusal says nothing against the answers before it, so there the next one is tried at no more cost. */
function takeNext(waiting: Branch[], refused: Branch | undefined): Branch | undefined {
  waiting.sort((a, b) => a.cost - b.cost);
  if (!refused) return waiting.shift();
  const before = answersOf(refused.replies.slice(0, -1)).join("\n");
  const at = waiting.findIndex(
    ({ replies, cost }) =>
      cost <= refused.cost + MAX_FREE_REFUSALS &&
      replies.length === refused.replies.length &&
      answersOf(replies.slice(0, -1)).join("\n") === before,
  );
  const [next] = waiting.splice(Math.max(0, at), 1);
  return next && at >= 0 ? { ...next, cost: refused.cost } : next;
}
