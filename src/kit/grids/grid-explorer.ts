import type { Text } from "../../common/text.ts";
import type { Call, Program, RunOptions } from "../../languages/runtime.ts";
import type { Screen, View } from "../../languages/screen.ts";
import type { Errand } from "../dialogue/errand.ts";
import { Explorer } from "../dialogue/explorer.ts";
import type { Guesser } from "../dialogue/guesser.ts";
import { type Aside, fill } from "../dialogue/keys.ts";
import { Scale } from "../dialogue/numbers.ts";
import type { Question } from "../dialogue/question.ts";
import type { Setup, Watcher } from "../dialogue/search.ts";
import type { Stroke } from "../dialogue/strokes.ts";
import type { Wish } from "../dialogue/wishes.ts";
import type { GridFormat } from "./formats.ts";
import { GridReader } from "./grid-reader.ts";
import type { Grid } from "./stencil.ts";

type Blanks = Readonly<Record<string, string | number>>;

const TRIAL_CHANCE = 40;

/** What a lab says of programs whose menu makes a random grid, and loads one. */
export interface GridLab {
  /** Its numbers are `side` and a probability. */
  readonly making: Errand;
  readonly loading: Wish;
  /** The format that binds a program that draws through the lab's unit. */
  readonly format: GridFormat;
  readonly sides: readonly [number, number];
  readonly run: RunOptions;
  /** What could not be found out, for an `Impasse`. */
  readonly unknown: Readonly<Record<"making" | "grid", Text>>;
  /** Which cells a question asks the probability of, where it names only one kind. */
  chanceOf(question: Question | undefined): "lit" | "unlit" | undefined;
  /** The drawing that a call to the lab's unit begins, if it begins one. */
  drawingOf(call: Call): Drawing | undefined;
}

interface Drawing {
  readonly board: Grid;
  paint(call: Call): void;
}

export class GridExplorer extends Explorer<GridWatcher> {
  readonly lab: GridLab;

  constructor(program: Program, guesser: Guesser, asides: Aside[], lab: GridLab) {
    super(program, guesser, asides, setupFor(lab, {}, {}));
    this.lab = lab;
  }

  /** An experiment that fills its blanks with these, and the others with a grid of the trial's side. */
  trialWith(blanks: Blanks, run: RunOptions = {}): Setup<GridWatcher> {
    return setupFor(this.lab, blanks, run);
  }
}

function setupFor(lab: GridLab, blanks: Blanks, run: RunOptions): Setup<GridWatcher> {
  const all = { side: GridReader.TRIAL_SIDE, ...Scale.blanks(TRIAL_CHANCE), ...blanks };
  return { watch: () => new GridWatcher(lab, all), run: { ...lab.run, ...run } };
}

/** Keeps all that a program shows during an experiment, with how many answers it had been given by then. */
export class GridWatcher implements Watcher {
  readonly #lab: GridLab;
  readonly #blanks: Blanks;
  readonly #views: { readonly view: View; readonly answers: number; grids?: Grid[] | undefined }[] = [];
  readonly #drawings: { readonly drawing: Drawing; readonly answers: number }[] = [];
  #answers = 0;

  constructor(lab: GridLab, blanks: Blanks) {
    this.#lab = lab;
    this.#blanks = blanks;
  }

  call(call: Call): undefined {
    const drawing = this.#lab.drawingOf(call);
    if (drawing) this.#drawings.push({ drawing, answers: this.#answers });
    else this.#drawings.at(-1)?.drawing.paint(call);
  }

  look(screen: Screen): void {
    for (const view of screen.takeViews()) this.#views.push({ view, answers: this.#answers });
  }

  type({ answer }: Stroke): string {
    this.#answers++;
    return fill(answer, this.#blanks);
  }

  viewsAfter(answers: number): View[] {
    return this.#views.filter((seen) => seen.answers > answers).map(({ view }) => view);
  }

  /** A cell that has just changed may have a mark of its own, which a random grid does not show. */
  teach(reader: GridReader | undefined, answers: number, expected: readonly Grid[]): void {
    if (reader?.learnMarks(this.viewsAfter(answers), expected)) for (const seen of this.#views) seen.grids = undefined;
  }

  /** Through the lab's unit, or else as `reader` makes them out. */
  gridsAfter(answers: number, reader: GridReader | undefined): Grid[] {
    if (!reader) return this.#drawings.filter((drawn) => drawn.answers > answers).map(({ drawing }) => drawing.board);
    return this.#views.flatMap((seen) => {
      if (seen.answers <= answers) return [];
      seen.grids ??= reader.read(seen.view, Number(this.#blanks.side)).map(({ grid }) => grid);
      return seen.grids;
    });
  }
}
