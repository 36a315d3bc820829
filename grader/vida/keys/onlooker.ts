import {
  type Call,
  type Explorer,
  fill,
  GridReader,
  type RunOptions,
  Scale,
  type Setup,
  type Stroke,
  type Terminal,
  type View,
  type Watcher,
} from "pilas-grade";
import { Canvas } from "../dialogue/canvas.ts";
import { type Board, MAX_SIDE } from "../model/board.ts";

type Blanks = Readonly<Record<string, string | number>>;

export type Experiments = Explorer<Onlooker>;

/** Room to draw every cell of a few boards several times over. */
const TRIAL_RUN: RunOptions = { seed: 1, effort: 3, callsPerAnswer: 30 * MAX_SIDE ** 2 };

export const { TRIAL_SIDE } = GridReader;
export const TRIAL_CHANCE = 40;

/** An experiment that fills its blanks with these, and the others with a world of the trial's side. */
export function trialWith(blanks: Blanks = {}, run: RunOptions = {}): Setup<Onlooker> {
  const all = { side: TRIAL_SIDE, ...Scale.blanks(TRIAL_CHANCE), ...blanks };
  return { watch: () => new Onlooker(all), run: { ...TRIAL_RUN, ...run } };
}

/** Keeps all that a program shows during an experiment, with how many answers it had been given by then. */
export class Onlooker implements Watcher {
  readonly #blanks: Blanks;
  readonly #views: { readonly view: View; readonly answers: number; boards?: Board[] | undefined }[] = [];
  readonly #canvases: { readonly canvas: Canvas; readonly answers: number }[] = [];
  #answers = 0;

  constructor(blanks: Blanks) {
    this.#blanks = blanks;
  }

  call(call: Call): undefined {
    if (call.name === "PintaMundo") this.#canvases.push({ canvas: new Canvas(call), answers: this.#answers });
    else this.#canvases.at(-1)?.canvas.paint(call);
  }

  look(screen: Terminal): void {
    for (const view of screen.takeViews()) this.#views.push({ view, answers: this.#answers });
  }

  type({ answer }: Stroke): string {
    this.#answers++;
    return fill(answer, this.#blanks);
  }

  viewsAfter(answers: number): View[] {
    return this.#views.filter((seen) => seen.answers > answers).map(({ view }) => view);
  }

  /** A cell that has just been born or has just died may have a mark of its own, which a random world does not show. */
  teach(reader: GridReader | undefined, answers: number, expected: readonly Board[]): void {
    if (reader?.learnMarks(this.viewsAfter(answers), expected)) for (const seen of this.#views) seen.boards = undefined;
  }

  /** Through the drawing unit, or else as `reader` makes them out. */
  boardsAfter(answers: number, reader: GridReader | undefined): Board[] {
    if (!reader) return this.#canvases.filter((drawn) => drawn.answers > answers).map(({ canvas }) => canvas.board);
    return this.#views.flatMap((seen) => {
      if (seen.answers <= answers) return [];
      seen.boards ??= reader.read(seen.view, TRIAL_SIDE).map(({ grid }) => grid);
      return seen.boards;
    });
  }
}
