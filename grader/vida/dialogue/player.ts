import { type Program, type RunOptions, text } from "pilas-grade";
import { type AsideFinder, type Impasse, type PlayedRun, UNKNOWN_QUESTION } from "../../../src/internal.ts";
import { NO_BOARD } from "../keys/find-keys.ts";
import { type LifeKeys, questionsIn } from "../keys/keys.ts";
import { filesOf, operationOf } from "../keys/step-replies.ts";
import { asksForFileOrRules } from "../keys/vocabulary.ts";
import { type Board, MAX_SIDE, sameBoard, withDeadBorder } from "../model/board.ts";
import { nextBoard } from "../model/rules.ts";
import type { Break } from "./deviation.ts";
import { isAnswered, isSilent, type Scene, StepPlanner } from "./step-planner.ts";
import { type Step, sideMade, turnsTyped } from "./steps.ts";

/** Room to draw every cell of every board several times over. */
const CALLS_A_BOARD = 3 * MAX_SIDE ** 2;
const EFFORT = 3;

export interface Playthrough {
  readonly scenes: readonly Scene[];
  /** Why the last scene is incomplete, or was the last. */
  readonly broke: Break | undefined;
  readonly run?: PlayedRun<StepPlanner>;
}

const NO_WAY_IN = text("cómo darle un mundo", "how to give it a world");

/** Takes a program through some steps, without judging its boards. */
export class Player {
  readonly keys: LifeKeys;
  readonly #program: Program;
  readonly #dialogues: AsideFinder;

  constructor(program: Program, keys: LifeKeys, dialogues: AsideFinder) {
    this.#program = program;
    this.keys = keys;
    this.#dialogues = dialogues;
  }

  /** A program that always reads the same file can be given only one world a run. */
  get takesOneFile(): boolean {
    return this.keys.format.fileName !== undefined;
  }

  async play(steps: readonly Step[], seed: number, locate = false): Promise<Playthrough> {
    const { keys } = this;
    const blocked = await this.#firstBlocked(steps);
    if (blocked) return blocked;
    const boards = mostBoards(steps);
    const run = await this.#dialogues.run(this.#program, {
      makeHost: () => new StepPlanner(keys, steps),
      options: this.#options(steps, seed, locate),
      ...(keys.menu
        ? { known: questionsIn(keys), mayBeAside: (_, wasAnswered) => !keys.reader || !wasAnswered }
        : { search: "wide", mayBeAside: (question) => !asksForFileOrRules(question) }),
      rate: (tried) => {
        tried.host.readScreen();
        const { scenes } = tried.host;
        const broke = breakIn(tried, steps, keys);
        const short = scenes.findIndex((scene, at) => isCutShort(scene, worldBefore(scenes, at)));
        const last = short < 0 ? scenes.length - 1 : short;
        const drawn = Math.min(scenes[last]?.drawings.length ?? 0, boards + 1);
        const given = scenes[last]?.readAt.length ?? 0;
        return {
          passed: !broke && short < 0,
          reached: last + (keys.menu ? given / (given + 1) / 2 : 0) + drawn / (boards + 2) / 2,
        };
      },
    });
    return { scenes: run.host.scenes, broke: breakIn(run, steps, keys), run };
  }

  /** One run, with no locations and no guessing at asides. */
  async playOnce(steps: readonly Step[], seed: number): Promise<Playthrough> {
    const { keys } = this;
    const run = await this.#dialogues.runOnce(
      this.#program,
      () => new StepPlanner(keys, steps),
      this.#options(steps, seed, false),
    );
    run.host.readScreen();
    return { scenes: run.host.scenes, broke: breakIn(run, steps, keys), run };
  }

  #options(steps: readonly Step[], seed: number, locate: boolean): RunOptions {
    return {
      seed,
      // A program that prints its boards makes no calls, so locating them all costs nothing.
      locate: locate || this.keys.reader !== undefined,
      files: filesOf(this.keys, steps),
      effort: EFFORT,
      callsPerAnswer: (mostBoards(steps) + 1) * CALLS_A_BOARD,
    };
  }

  /** The first step that there are no keys for, or whose board could not be read. */
  async #firstBlocked(steps: readonly Step[]): Promise<Playthrough | undefined> {
    const { operations, impasses, reader } = this.keys;
    for (const [at, step] of steps.entries()) {
      const [side, operation] = [sideMade(step), operationOf(step)];
      const hasKeys = step.kind === "preset" || operations[operation] !== undefined;
      const state = side === undefined ? undefined : await reader?.prepare(side);
      const isUnreadable = state === "unreadable" || (state === "unmade" && step.kind !== "random");
      if (hasKeys && !isUnreadable) continue;
      const impasse: Impasse = hasKeys
        ? { what: NO_BOARD }
        : (impasses[operation] ?? impasses.random ?? { what: NO_WAY_IN });
      const scenes = steps
        .slice(0, at + 1)
        .map((unplayed) => ({ step: unplayed, answers: [], readAt: [], drawings: [] }));
      return { scenes, broke: { kind: "unfollowed", impasse } };
    }
    return undefined;
  }
}

function mostBoards(steps: readonly Step[]): number {
  return Math.max(...steps.map((step) => (step.kind === "run" && step.mode === 1 ? turnsTyped(step) : 1)));
}

/** The world that the program should have in store when scene `at` begins. */
export function worldBefore(scenes: readonly Scene[], at: number): Board {
  const maker = scenes.slice(0, at).findLast(({ step }) => sideMade(step) !== undefined);
  if (maker?.step.kind === "load") return withDeadBorder(maker.step.board);
  return maker?.drawings.at(-1)?.canvas.board ?? [];
}

function breakIn(
  { host, ending, transcript }: PlayedRun<StepPlanner>,
  steps: readonly Step[],
  keys: LifeKeys,
): Break | undefined {
  if (ending.kind === "fault") return ending;
  const last = host.scenes.at(-1);
  const isDone = last !== undefined && isAnswered(last) && !isSilent(last) && host.scenes.length === steps.length;
  if (ending.kind === "finished") {
    return isDone ? undefined : { kind: "ended", location: ending.location ?? last?.readAt.at(-1) };
  }
  const { detour, waitingAt: location } = host;
  if (detour?.isRefusal && last?.step.kind !== "quit") return { kind: "refused", location };
  if (keys.reader && (detour ? last?.step.kind !== "quit" : !isDone)) {
    const impasse = {
      what: detour ? UNKNOWN_QUESTION : NO_BOARD,
      question: detour?.question,
      screen: transcript.screen,
    };
    return { kind: "unfollowed", impasse };
  }
  if (!isDone) return { kind: "silent", location };
  return last.step.kind === "quit" ? { kind: "stays", location: host.waitingAt } : undefined;
}

/** A run with too few boards may have stopped at a pause that looks like a question. */
function isCutShort({ step, drawings }: Scene, start: Board): boolean {
  if (step.kind !== "run") return false;
  if (step.mode === 1) return drawings.length < turnsTyped(step);
  const showsOnlyStart = drawings.every(({ canvas }) => sameBoard(canvas.board, start));
  return showsOnlyStart && !sameBoard(nextBoard(start, step.rules), start);
}
