import type { Call, KeySearch, Reply, RunOptions, Terminal, View, Watcher } from "pilas-grade";
import { fill, Scale, type Setup } from "../../../src/internal.ts";
import { Canvas } from "../dialogue/canvas.ts";
import { GridReader } from "../grids/grid-reader.ts";
import { type Board, MAX_SIDE } from "../model/board.ts";

type Blanks = Readonly<Record<string, string | number>>;

const TRIAL_CHANCE = 40;

/** With room to draw every cell of a few boards several times over. */
const TRIAL_RUN: RunOptions = { seed: 1, effort: 3, callsPerAnswer: 30 * MAX_SIDE ** 2 };

export type LifeSearch = KeySearch<GridWatcher>;

/** An experiment that fills its blanks with these, and the others with a world of the trial's side. */
export function trialWith(blanks: Blanks, run: RunOptions = {}): Setup<GridWatcher> {
  const all = { side: GridReader.TRIAL_SIDE, ...Scale.blanks(TRIAL_CHANCE), ...blanks };
  return { watch: () => new GridWatcher(all), run: { ...TRIAL_RUN, ...run } };
}

/** Keeps all that a program shows during an experiment, with how many answers it had been given by then. */
export class GridWatcher implements Watcher {
  readonly #blanks: Blanks;
  readonly #views: { readonly view: View; readonly answers: number; grids?: Board[] | undefined }[] = [];
  readonly #drawings: { readonly canvas: Canvas; readonly answers: number }[] = [];
  #answers = 0;

  constructor(blanks: Blanks) {
    this.#blanks = blanks;
  }

  call(call: Call): undefined {
    if (call.name === "PintaMundo") this.#drawings.push({ canvas: new Canvas(call), answers: this.#answers });
    else this.#drawings.at(-1)?.canvas.paint(call);
  }

  look(screen: Terminal): void {
    for (const view of screen.takeViews()) this.#views.push({ view, answers: this.#answers });
  }

  type({ answer }: Reply): string {
    this.#answers++;
    return fill(answer, this.#blanks);
  }

  viewsAfter(answers: number): View[] {
    return this.#views.filter((seen) => seen.answers > answers).map(({ view }) => view);
  }

  /** A cell that has just changed may have a mark of its own, which a random grid does not show. */
  teach(reader: GridReader | undefined, answers: number, expected: readonly Board[]): void {
    if (reader?.learnMarks(this.viewsAfter(answers), expected)) for (const seen of this.#views) seen.grids = undefined;
  }

  /** Through the lab's unit, or else as `reader` makes them out. */
  gridsAfter(answers: number, reader: GridReader | undefined): Board[] {
    if (!reader) return this.#drawings.filter((drawn) => drawn.answers > answers).map(({ canvas }) => canvas.board);
    return this.#views.flatMap((seen) => {
      if (seen.answers <= answers) return [];
      seen.grids ??= reader.read(seen.view, Number(this.#blanks.side)).map(({ grid }) => grid);
      return seen.grids;
    });
  }
}
