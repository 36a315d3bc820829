import {
  type Host,
  type Program,
  type Read,
  type Run,
  type RunOptions,
  STOP,
  type Stop,
} from "../languages/runtime.ts";

const MAX_PAUSES_IN_A_ROW = 400;
const MAX_SUSPECTS = 3;
const MAX_WIDE_SUSPECTS = 8;
const MAX_PAUSES_LEARNED = 6;

/** How a lab rates a run. */
export interface Progress {
  readonly passed: boolean;
  /** How far the dialogue went right, in any unit that grows. */
  readonly reached: number;
}

export interface Dialogue<H extends Host> {
  readonly makeHost: () => H;
  readonly options?: RunOptions;
  /**
   * For a lab that misses a swallowed answer only many reads later. It suspects the lines that read earlier too,
   * and two pauses in a row, at the cost of more runs for a program that fails.
   */
  readonly search?: "wide";
  /** Called once for each run. */
  readonly rate: (run: Run<H>) => Progress;
  /** A second opinion on a guess that helped, given a way to run another dialogue with it. */
  readonly confirm?: (runWithGuess: <C extends Host>(makeHost: () => C) => Promise<Run<C>>) => Promise<boolean>;
}

/**
 * Runs the dialogues of one submission, and learns which of its reads are only pauses.
 * `tecla := ReadKey` after "press a key" looks like a question, and would swallow the next answer. When a dialogue
 * fails, each line that has just read for the first time is tried as a pause, and kept as one if that gets further.
 * A run that fails always comes back with the locations of its calls.
 */
export class Dialogues {
  readonly #pauses = new Set<string>();
  #locate = false;

  async run<H extends Host>(program: Program, dialogue: Dialogue<H>): Promise<Run<H>> {
    let best = await this.#try(program, dialogue, this.#pauses);
    if (!best.passed && !best.wasLocated) {
      this.#locate = true;
      best = await this.#try(program, dialogue, this.#pauses);
    }
    for (let suspects = best.suspects; !best.passed && this.#pauses.size < MAX_PAUSES_LEARNED; ) {
      const [suspect, ...others] = suspects;
      if (suspect === undefined) break;
      const guess = new Set([...this.#pauses, ...suspect]);
      const tried = await this.#try(program, dialogue, guess);
      const helps = tried.passed || tried.reached > best.reached;
      const runWithGuess = async <C extends Host>(makeHost: () => C): Promise<Run<C>> =>
        (await runFiltered(program, makeHost, { ...dialogue.options, locate: true }, guess)).run;
      if (helps && (await (dialogue.confirm?.(runWithGuess) ?? true))) {
        for (const site of suspect) this.#pauses.add(site);
        best = tried;
        suspects = tried.suspects;
      } else suspects = others;
    }
    return best.run;
  }

  async #try<H extends Host>(program: Program, dialogue: Dialogue<H>, pauses: ReadonlySet<string>) {
    const { makeHost, options, rate, search } = dialogue;
    const wasLocated = this.#locate || options?.locate === true;
    const { run, sites } = await runFiltered(program, makeHost, { ...options, locate: wasLocated }, pauses);
    const isStuck = run.ending.kind === "fault" && run.ending.fault.kind !== "crash";
    return { run, wasLocated, suspects: isStuck ? [] : suspectsAmong(sites, search), ...rate(run) };
  }
}

/** The sets of lines to try as pauses, the likeliest first. */
function suspectsAmong(sites: readonly string[], search: "wide" | undefined): string[][] {
  const isRecent = (at: number): boolean => search === "wide" || at >= sites.length - MAX_SUSPECTS;
  const firstTimers = sites.filter((site, at) => sites.indexOf(site) === at && isRecent(at));
  const lines = firstTimers.reverse().slice(0, MAX_WIDE_SUSPECTS);
  const pairs = search === "wide" ? lines.slice(1).map((_, at) => lines.slice(at, at + 2)) : [];
  return [...lines.map((line) => [line]), ...pairs];
}

/** Answers the reads at `pauses` with Enter, and lists where the other reads were. */
async function runFiltered<H extends Host>(
  program: Program,
  makeHost: () => H,
  options: RunOptions,
  pauses: ReadonlySet<string>,
): Promise<{ run: Run<H>; sites: string[] }> {
  const outer = await program.run(() => {
    const inner = makeHost();
    const sites: string[] = [];
    const givenOnlyEnter = new Set<string>();
    let pausesInARow = 0;
    const read = (request: Read): string | Stop => {
      const site = request.location && `${request.location.file}:${request.location.line}`;
      if (site && pauses.has(site) && ++pausesInARow <= MAX_PAUSES_IN_A_ROW)
        return inner.pause?.(request) === STOP ? STOP : "";
      if (site && pauses.has(site)) return inner.read(request);
      pausesInARow = 0;
      const answer = inner.read(request);
      // A line that has only ever been given Enter, as on a title screen, is still new when it takes an answer.
      if (site && givenOnlyEnter.has(site)) sites.splice(sites.indexOf(site), 1);
      if (site && answer === "" && !sites.includes(site)) givenOnlyEnter.add(site);
      else if (site) givenOnlyEnter.delete(site);
      if (site) sites.push(site);
      return answer;
    };
    return { inner, sites, read, call: inner.call.bind(inner), pause: inner.pause?.bind(inner) };
  }, options);
  return { run: { ...outer, host: outer.host.inner }, sites: outer.host.sites };
}
