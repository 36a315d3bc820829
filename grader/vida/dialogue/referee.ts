import type { Retry } from "pilas-grade";
import { type Board, sameBoard } from "../model/board.ts";
import { generations } from "../model/rules.ts";
import { type Cells, judgeRun, judgeWorld } from "./judge.ts";
import type { Scene } from "./operator.ts";
import { type Player, type Playthrough, worldBefore } from "./player.ts";
import { isAboutSide, isBreak, type Mistake, type Slip } from "./slip.ts";
import type { Case, RunStep, Step } from "./steps.ts";
import { type Source, Way } from "./way.ts";

export interface Standard {
  readonly seed: number;
  /** Life on the border is left to the checks that ask for this. */
  readonly judgesBorder?: boolean | undefined;
  readonly only?: Cells | undefined;
  /** If this says no, a run is held to the program's own turns, so that wrong rules are not charged twice. */
  readonly areRulesRight?: (() => Promise<boolean>) | undefined;
}

export type Script = (way: Way) => readonly Case[];

/** Finds the first slip that a program makes in a script. */
export class Referee {
  readonly #player: Player;
  readonly #standard: Standard;

  constructor(player: Player, standard: Standard) {
    this.#player = player;
    this.#standard = standard;
  }

  /** Goes on to the next source only when this one could not provide a world. */
  async follow(script: Script, sources: readonly Source[]): Promise<Slip | undefined> {
    let first: Slip | undefined;
    for (const source of sources) {
      const slip = await this.#inEitherMode(script, source);
      if (!slip?.scenes.at(-1)?.step.isSetup) return slip;
      first ??= slip;
    }
    return first;
  }

  async watch(steps: readonly Step[], locate = false): Promise<Playthrough & { slip: Slip | undefined }> {
    const played = await this.#player.play(steps, this.#standard.seed, locate);
    const { scenes, broke } = played;
    for (const [at, scene] of played.run ? scenes.entries() : []) {
      if (broke && at === scenes.length - 1) break;
      const mistake = await this.#judge(scene, worldBefore(scenes, at));
      if (mistake)
        return { ...played, slip: { ...mistake, scenes: scenes.slice(0, at + 1), retry: this.retryOf(steps) } };
    }
    return { ...played, slip: broke && { ...broke, scenes, retry: this.retryOf(steps) } };
  }

  /** Holds the program to the true rules, since the code may have been edited since its own turns were seen. */
  retryOf(steps: readonly Step[]): Retry {
    const { seed, judgesBorder = false, only } = this.#standard;
    return async () => {
      const { scenes, broke } = await this.#player.playOnce(steps, seed);
      const isWrong = (scene: Scene, at: number): Mistake | undefined => {
        const { step, drawings } = scene;
        if (step.kind !== "run") return judgeWorld(scene, judgesBorder);
        const start = worldBefore(scenes, at);
        const boards = [start, ...generations(start, step.turns, step.rules)];
        return step.isUnseen ? undefined : judgeRun(drawings, { step, boards, judgesBorder, only });
      };
      return !broke && !scenes.some(isWrong);
    };
  }

  async #inEitherMode(script: Script, source: Source): Promise<Slip | undefined> {
    const slip = await this.#firstSlip(script(new Way(source, 2)));
    const step = slip?.scenes.at(-1)?.step;
    if (!slip || step?.kind !== "run" || !step.isGlance) return slip;
    const second = await this.#firstSlip(script(new Way(source, 1)));
    // Mode 1 shows which turn was the first to go wrong.
    return !second || (!isBreak(second) && (isBreak(slip) || step.turns > 1)) ? second : slip;
  }

  /** The cases share a run, for speed. From one that fails, each is tried alone, and so is short to repeat by hand. */
  async #firstSlip(cases: readonly Case[]): Promise<Slip | undefined> {
    const { slip, run } = this.#player.takesOneFile ? {} : await this.watch(cases.flat());
    if (run && !slip) return undefined;
    const owners = cases.flatMap((steps, index) => steps.map(() => index));
    const failed = (run && slip && owners[slip.scenes.length - 1]) || 0;
    const refusals: Slip[] = [];
    for (const steps of cases.slice(failed)) {
      const alone = await this.watch(steps, true);
      if (alone.slip?.kind === "refused" && !isAboutSide(alone.slip)) refusals.push(alone.slip);
      else if (alone.slip) return alone.slip;
    }
    // A range of the program's own is no fault, as long as something is left to judge.
    return refusals.length === cases.length ? refusals[0] : undefined;
  }

  async #judge(scene: Scene, start: Board): Promise<Mistake | undefined> {
    const { judgesBorder = false, only, areRulesRight } = this.#standard;
    const { step, drawings } = scene;
    if (step.kind !== "run") return judgeWorld(scene, judgesBorder);
    if (step.isUnseen) return undefined;
    const judge = (turns: readonly Board[]) =>
      judgeRun(drawings, { step, boards: [start, ...turns], judgesBorder, only });
    const mistake = judge(generations(start, step.turns, step.rules));
    if (!mistake || !areRulesRight || (await areRulesRight())) return mistake;
    const own = await this.#ownTurns(start, step);
    return own && judge(own);
  }

  /** What the program makes of a board when it does nothing else. Nothing, if it cannot be asked. */
  async #ownTurns(board: Board, step: RunStep): Promise<Board[] | undefined> {
    const boards = generations(board, step.turns, step.rules);
    for (let turns = step.mode === 1 ? 1 : step.turns; turns <= step.turns; turns++) {
      const steps: Case = [
        { kind: "load", board },
        { kind: "run", rules: step.rules, turns, mode: 2 },
      ];
      const { scenes, broke } = await this.#player.play(steps, this.#standard.seed);
      const [loaded, ran] = scenes;
      const drawn = ran?.drawings.map(({ canvas }) => canvas.board) ?? [];
      if (broke || !loaded || judgeWorld(loaded, true)) return undefined;
      boards[turns - 1] = drawn.findLast((other) => !sameBoard(other, board)) ?? board;
    }
    return boards;
  }
}
