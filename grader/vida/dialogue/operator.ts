import { type Call, type Host, type Location, type Read, STOP, type Stop } from "pilas-grade";
import { liveCells } from "../model/board.ts";
import { Canvas } from "./canvas.ts";
import { type Answer, answersOf, mustDraw, type Step } from "./steps.ts";

export interface Drawing {
  readonly canvas: Canvas;
  /** How many times the program had waited for Enter when it began. */
  readonly pauses: number;
  /** How many of its step's answers had been given when it began. */
  readonly answers: number;
}

/** What became of one step. */
export interface Scene {
  readonly step: Step;
  readonly answers: readonly Answer[];
  /** Where each answer given so far was read. */
  readonly readAt: (Location | undefined)[];
  /** The boards drawn since the latest answer. Those drawn between questions are free. */
  drawings: Drawing[];
}

/** Types the answers of some steps and keeps what is drawn. It stops at the first step that draws nothing. */
export class Operator implements Host {
  readonly scenes: Scene[] = [];
  /** The read that got no answer. */
  waitingAt: Location | undefined;
  readonly #steps: readonly Step[];
  #canvas: Canvas | undefined;
  #pauses = 0;

  constructor(steps: readonly Step[]) {
    this.#steps = steps;
  }

  call(call: Call): undefined {
    const drawings = this.scenes.at(-1)?.drawings;
    if (call.name === "PintaMundo") this.#open(new Canvas(call));
    else {
      if (this.#canvas && drawings?.length === 0) this.#open(this.#canvas.copy());
      this.#canvas?.paint(call);
    }
  }

  pause(): undefined {
    this.#pauses++;
  }

  read({ location }: Read): string | Stop {
    const scene = this.#sceneToAnswer();
    const answer = scene?.answers[scene.readAt.length];
    if (!scene || !answer) {
      this.waitingAt = location;
      return STOP;
    }
    scene.readAt.push(location);
    // A board that was begun once its side was known gets no further call if no cell turns out to live.
    const sideKnownAt = scene.answers.findIndex(({ question }) => question === "percent");
    const isBegun = ({ canvas, answers }: Drawing): boolean =>
      answers === sideKnownAt && liveCells(canvas.board).length === 0;
    scene.drawings = scene.drawings.filter(isBegun);
    return answer.typed;
  }

  #open(canvas: Canvas): void {
    this.#canvas = canvas;
    const scene = this.scenes.at(-1);
    scene?.drawings.push({ canvas, pauses: this.#pauses, answers: scene.readAt.length });
  }

  #sceneToAnswer(): Scene | undefined {
    const current = this.scenes.at(-1);
    if (current && !isAnswered(current)) return current;
    const step = this.#steps[this.scenes.length];
    if (!step || (current && isSilent(current))) return undefined;
    this.scenes.push({ step, answers: answersOf(step, this.scenes.length), readAt: [], drawings: [] });
    return this.scenes.at(-1);
  }
}

export function isAnswered({ answers, readAt }: Scene): boolean {
  return readAt.length === answers.length;
}

export function isSilent({ step, drawings }: Scene): boolean {
  return mustDraw(step) && drawings.length === 0;
}
