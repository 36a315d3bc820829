import {
  type Aside,
  type Call,
  distinct,
  type Explorer,
  fill,
  folded,
  GO_ON,
  type Guesser,
  isPause,
  isSameQuestion,
  isYesOrNo,
  offersIn,
  type Question,
  type RunOptions,
  type Stroke,
  type Terminal,
  type Trial,
  type View,
  type Watcher,
} from "pilas-grade";
import { Canvas } from "../dialogue/canvas.ts";
import { type Board, MAX_SIDE } from "../model/board.ts";
import type { BoardReader } from "../screen/board-reader.ts";
import { lastLineOf } from "./prompts.ts";

export type Blanks = Readonly<Record<string, string | number>>;

/** Room to draw every cell of a few boards several times over. */
export const TRIAL_RUN: RunOptions = { seed: 1, effort: 3, callsPerAnswer: 30 * MAX_SIDE ** 2 };

/** Keeps all that a program shows during an experiment, with how many answers it had been given by then. */
export class Onlooker implements Watcher {
  readonly #blanks: Blanks;
  readonly #views: { readonly view: View; readonly answers: number }[] = [];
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

  /** Through the drawing unit, or else as `reader` makes them out. */
  boardsAfter(answers: number, reader: BoardReader | undefined, side: number): Board[] {
    if (reader) return this.viewsAfter(answers).flatMap((view) => reader.read(view, side).map(({ board }) => board));
    return this.#canvases.filter((drawn) => drawn.answers > answers).map(({ canvas }) => canvas.board);
  }
}

/** What every search for a program's keys works with. */
export class Experiments {
  readonly explorer: Explorer;
  readonly guesser: Guesser;
  readonly #asides: Aside[];

  constructor(explorer: Explorer, guesser: Guesser, asides: Aside[]) {
    this.explorer = explorer;
    this.guesser = guesser;
    this.#asides = asides;
  }

  try(strokes: readonly Stroke[], blanks: Blanks, run: RunOptions = {}): Promise<Trial<Onlooker>> {
    return this.explorer.try(strokes, () => new Onlooker(blanks), { ...TRIAL_RUN, ...run });
  }

  /** Takes the asides of a search that succeeded for good, and gives its other answers. */
  adopt({ strokes, asides }: Trial<Onlooker>): Stroke[] {
    this.#asides.push(...asides);
    return strokes.filter(({ isAside }) => !isAside);
  }

  get asideCount(): number {
    return this.#asides.length;
  }

  /** For a search whose result turns out to be of no use. */
  forgetAsides(count: number): void {
    this.#asides.splice(count);
  }

  /** Answers that go on from a question that asks nothing of the game, such as a pause, whenever it comes. */
  asides(question: Question): Stroke[] {
    const enter = isYesOrNo(question) ? [] : [{ answer: "<Enter>" }];
    const answers = distinct([
      ...this.guesser.offered(question, GO_ON),
      ...enter,
      ...this.guesser.usual(question, GO_ON),
    ]);
    return answers.slice(0, 3).map((guess) => ({ ...guess, isSure: true, isAside: true }));
  }
}

/** One routine may read the menu and its submenus with the same words, so their choices are compared too. */
export function isMenu(question: Question | undefined, menu: Question | undefined): boolean {
  if (!question || !menu || question.at !== menu.at) return false;
  const labelsOf = ({ prompt }: Question): string[] =>
    offersIn(prompt).flatMap(({ label }) => (label.length > 3 ? label.slice(0, 8) : []));
  const [choices, offered] = [labelsOf(menu), labelsOf(question)];
  const shared = offered.filter((label) => choices.includes(label)).length;
  return shared > 2 || (isSameQuestion(question, menu) && (choices.length < 3 || offered.length < 2 || shared > 0));
}

/** "Press a key", and not "press Enter for the usual rules". */
export function isOnlyPause(question: Question): boolean {
  const line = folded(lastLineOf(question));
  return (
    isPause(question) && !isYesOrNo(question) && !/defecto|default|paso a paso|x\W+y|[=[]\s*\d|3\D+2\D+3/.test(line)
  );
}

export function hasBlank(strokes: readonly Stroke[], ...names: readonly string[]): boolean {
  return strokes.some(({ answer }) => names.some((name) => answer.includes(`$${name}`)));
}

/** The ways to type several numbers for one question: on one line, or only the first. */
export function inOneLine(blanks: readonly string[], question: Question): string[] {
  if (blanks.length < 2 || question.kind === "key") return blanks.slice(0, 1);
  const gaps = /coma|comma|\w,\w/i.test(lastLineOf(question)) ? [",", " "] : [" ", ","];
  return [...gaps.map((gap) => blanks.join(gap)), ...blanks];
}
