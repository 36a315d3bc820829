import type { Call, Program, RunOptions, Terminal, Text, View } from "pilas-grade";
import {
  type Aside,
  fill,
  type Guesser,
  type Intent,
  KeySearch,
  type MenuVisit,
  type Question,
  type Reply,
  Scale,
  type Setup,
  type Watcher,
} from "../../../src/internal.ts";
import type { GridFormat } from "../grids/grid-format.ts";
import { GridReader } from "../grids/grid-reader.ts";
import type { Grid } from "../grids/stencil.ts";

type Blanks = Readonly<Record<string, string | number>>;

const TRIAL_CHANCE = 40;

/** What a lab says of programs whose menu makes a random grid, and loads one. */
export interface GridLab {
  /** Its numbers are `side` and a probability. */
  readonly making: MenuVisit;
  readonly loading: Intent;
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

export class LifeSearch extends KeySearch<GridWatcher> {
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
