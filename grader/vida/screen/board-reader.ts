import { once, type View } from "pilas-grade";
import { isEmpty, liveCells } from "../model/board.ts";
import { changesBetween, commonestChange, isMark, latticeOf, type Mark, type Marks, markAt, pitchOf } from "./marks.ts";
import { boardsIn, cutStencil, type Sighting, type Stencil, type Style } from "./stencil.ts";

/** Its 7 inner cells a side tell any width of cell from a bound that is one out. */
export const TRIAL_SIDE = 9;
const SEEDS = [1, 2, 3];
const LOOKS_DEAD = /^[ .·_0-]?$/;

/** What the screen shows while the program makes a random world. Nothing if it would not make one. */
export type ShowWorld = (side: number, chance: "low" | "high", seed: number) => Promise<readonly View[] | undefined>;

/** Reads the boards that a program prints for itself. */
export class BoardReader {
  readonly style: Style;
  /** A high probability gave little life. */
  readonly isInverted: boolean;
  readonly #show: ShowWorld;
  readonly #stencils = new Map<number, Stencil>();

  /** Nothing if no board can be made out. `saysDead` is that its prompt asks for the probability of a dead cell. */
  static async learn(show: ShowWorld, saysDead: boolean): Promise<BoardReader | undefined> {
    const pair = await bestPair(show, TRIAL_SIDE, 1);
    if (!pair || pair.count < (TRIAL_SIDE - 4) ** 2) return undefined;
    const { low, high, marks } = pair;
    const { xs, ys } = latticeOf(changesBetween(low, high, marks));
    const [across, down] = [pitchOf(xs, TRIAL_SIDE - 2), pitchOf(ys, TRIAL_SIDE - 2)];
    const border = markAt(high.rows[(ys[0] ?? 0) - down], xs[0] ?? 0);
    const isInverted = isHighDead(marks, border) ?? saysDead;
    const [alive, dead] = isInverted ? [marks.low, marks.high] : [marks.high, marks.low];
    const reader = new BoardReader(show, { marks, alive, dead, across, down }, isInverted);
    return (await reader.prepare(TRIAL_SIDE)) === "readable" ? reader : undefined;
  }

  private constructor(show: ShowWorld, style: Style, isInverted: boolean) {
    this.#show = show;
    this.style = style;
    this.isInverted = isInverted;
  }

  /** Dead cells are not printed, so a board can be read only where the random world was. */
  get isGuesswork(): boolean {
    return this.style.dead.character === undefined;
  }

  stencil(side: number): Stencil | undefined {
    return this.#stencils.get(side);
  }

  /** Must come before boards of this side are read. "unmade" is that the program made no such world. */
  readonly prepare = once(async (side: number): Promise<"readable" | "unreadable" | "unmade"> => {
    for (const seed of SEEDS) {
      const pair = await bestPair(this.#show, side, seed, this.style.marks);
      if (!pair && !(await this.#show(side, "high", seed))) return "unmade";
      const stencil = pair && cutStencil(pair.low, pair.high, this.style, side);
      if (!pair || !stencil) continue;
      const [empty, full] = (this.isInverted ? [pair.high, pair.low] : [pair.low, pair.high]).map((view) =>
        boardsIn(view, stencil, this.style),
      );
      const [sparse, dense] = [empty?.at(-1)?.board, full?.at(-1)?.board];
      const isRight =
        sparse &&
        dense &&
        empty?.length === 1 &&
        full?.length === 1 &&
        !isEmpty(dense) &&
        liveCells(sparse).length < liveCells(dense).length;
      if (isRight) this.#stencils.set(side, stencil);
      // With few cells, chance alone can leave a row of a nearly full world empty.
      if (isRight && (side > 6 || liveCells(dense).length === (side - 2) ** 2)) break;
    }
    return this.#stencils.has(side) ? "readable" : "unreadable";
  });

  read(view: View, side: number): Sighting[] {
    const stencil = this.#stencils.get(side);
    return stencil ? boardsIn(view, stencil, this.style) : [];
  }
}

/** Of all that two runs showed, the two views that differ most as an empty world and a full one do. */
async function bestPair(show: ShowWorld, side: number, seed: number, known?: Marks) {
  const [lows = [], highs = []] = [await show(side, "low", seed), await show(side, "high", seed)];
  const pairs = highs.flatMap((high, at) => {
    const low = lows[at + lows.length - highs.length];
    if (!low) return [];
    const change = known
      ? { marks: known, count: [...changesBetween(low, high, known).values()].flat().length }
      : commonestChange(low, high);
    return change?.count ? { low, high, ...change } : [];
  });
  return pairs.sort((a, b) => b.count - a.count)[0];
}

/** The border is always dead. Where it is drawn in some other way, a space or a dot is taken to be. */
function isHighDead({ low, high, byColour }: Marks, border: Mark): boolean | undefined {
  const [isLowFaint, isHighFaint] = [low, high].map(({ character = "" }) => !byColour && LOOKS_DEAD.test(character));
  if (isLowFaint !== isHighFaint) return isHighFaint;
  if (isMark(border, low, byColour)) return false;
  return isMark(border, high, byColour) ? true : undefined;
}
