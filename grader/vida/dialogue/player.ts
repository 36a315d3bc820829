import { Dialogues, type Program, type Run } from "pilas-grade";
import { type Board, MAX_SIDE, sameBoard, withDeadBorder } from "../model/board.ts";
import { nextBoard } from "../model/rules.ts";
import { isAnswered, isSilent, Operator, type Scene } from "./operator.ts";
import type { Break } from "./slip.ts";
import { filesOf, type Step, turnsTyped } from "./steps.ts";

/** Room to draw every cell of every board several times over. */
const CALLS_A_BOARD = 3 * MAX_SIDE ** 2;
const EFFORT = 3;

export interface Playthrough {
  readonly scenes: readonly Scene[];
  /** Why the last scene is incomplete, or was the last. */
  readonly broke: Break | undefined;
  readonly run: Run<Operator>;
}

/** Takes a program through some steps, without judging its boards. */
export class Player {
  readonly #program: Program;
  readonly #dialogues = new Dialogues();

  constructor(program: Program) {
    this.#program = program;
  }

  async play(steps: readonly Step[], seed: number, locate = false): Promise<Playthrough> {
    const boards = Math.max(...steps.map((step) => (step.kind === "run" && step.mode === 1 ? turnsTyped(step) : 1)));
    const run = await this.#dialogues.run(this.#program, {
      makeHost: () => new Operator(steps),
      options: { seed, locate, files: filesOf(steps), effort: EFFORT, callsPerAnswer: (boards + 1) * CALLS_A_BOARD },
      search: "wide",
      rate: (tried) => {
        const { scenes } = tried.host;
        const broke = breakIn(tried, steps);
        const short = scenes.findIndex((scene, at) => isCutShort(scene, worldBefore(scenes, at)));
        const last = short < 0 ? scenes.length - 1 : short;
        const drawn = Math.min(scenes[last]?.drawings.length ?? 0, boards + 1);
        return { passed: !broke && short < 0, reached: last + drawn / (boards + 2) };
      },
    });
    return { scenes: run.host.scenes, broke: breakIn(run, steps), run };
  }
}

/** The world that the program should have in store when scene `at` begins. */
export function worldBefore(scenes: readonly Scene[], at: number): Board {
  const maker = scenes.slice(0, at).findLast(({ step }) => step.kind === "load" || step.kind === "random");
  if (maker?.step.kind === "load") return withDeadBorder(maker.step.board);
  return maker?.drawings.at(-1)?.canvas.board ?? [];
}

function breakIn({ host, ending }: Run<Operator>, steps: readonly Step[]): Break | undefined {
  if (ending.kind === "fault") return ending;
  const last = host.scenes.at(-1);
  const isDone = last !== undefined && isAnswered(last) && !isSilent(last) && host.scenes.length === steps.length;
  if (ending.kind === "finished") {
    return isDone ? undefined : { kind: "ended", location: ending.location ?? last?.readAt.at(-1) };
  }
  if (!isDone) return { kind: "silent", location: host.waitingAt };
  return last.step.kind === "quit" ? { kind: "stays", location: host.waitingAt } : undefined;
}

/** A run with too few boards may have stopped at a pause that looks like a question. */
function isCutShort({ step, drawings }: Scene, start: Board): boolean {
  if (step.kind !== "run") return false;
  if (step.mode === 1) return drawings.length < turnsTyped(step);
  const showsOnlyStart = drawings.every(({ canvas }) => sameBoard(canvas.board, start));
  return showsOnlyStart && !sameBoard(nextBoard(start, step.rules), start);
}
