// How well an experiment with the run option did what it was asked to.

import type { Experiment, MenuVisit } from "pilas-grade";
import { isMenu, isStated, missingFrom } from "../../../src/internal.ts";
import { type Board, sameBoard, withDeadBorder } from "../model/board.ts";
import { generations, type Rules } from "../model/rules.ts";
import type { FoundRandom } from "./find-random.ts";
import type { GridWatcher } from "./life-search.ts";

export const TRIAL_TURNS = 3;

/** From worst to best. `broken` is a crash on answers that the program's own prompts asked for. */
export const FIT = { nothing: 0, broken: 1, otherMode: 2, someBoard: 3, rightMode: 4, right: 5 };

interface AskedRun {
  readonly world: FoundRandom;
  readonly visit: MenuVisit;
  readonly rules: Rules;
  readonly isSteps: boolean;
}

export function fitOf(experiment: Experiment<GridWatcher>, { world, visit, rules, isSteps }: AskedRun): number {
  const { replies, ending, prompt } = experiment;
  if (missingFrom(visit, replies).length > 0) return FIT.nothing;
  if (ending?.kind === "fault") return replies.every(isStated) ? FIT.broken : FIT.nothing;
  if (!ending && !isMenu(prompt, world.menu)) return FIT.nothing;

  const { start, shown, turns } = boardsOf(experiment, world);
  const changed = turns.filter((board) => !sameBoard(board, start));
  const all = generations(start, TRIAL_TURNS, rules);
  const [expected, inOtherMode] = isSteps ? [all, all.slice(-1)] : [all.slice(-1), all];
  if (sameBoards(expected, changed.map(withDeadBorder))) return FIT.right;
  if (isSteps ? changed.length > 1 : changed.length === 1) return FIT.rightMode;
  if (sameBoards(inOtherMode, changed)) return FIT.otherMode;
  return shown.length > 0 ? FIT.someBoard : FIT.nothing;
}

/** The random world, the boards `shown` after it, and the `turns`: those that differ from the one before. */
export function boardsOf({ watcher }: Experiment<GridWatcher>, world: FoundRandom) {
  const all = watcher.gridsAfter(world.start.length, world.reader);
  const shown = watcher.gridsAfter(world.start.length + world.random.length, world.reader);
  const start = all.at(-shown.length - 1) ?? [];
  return { start, shown, turns: shown.filter((board, at) => !sameBoard(board, shown[at - 1] ?? start)) };
}

function sameBoards(these: readonly Board[], those: readonly Board[]): boolean {
  return these.length === those.length && these.every((board, at) => sameBoard(board, those[at]));
}
