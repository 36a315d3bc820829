import { Random } from "pilas-grade";
import { onceWeakly } from "../../../src/internal.ts";
import { COLUMNS, columnOf, PIECES, type Piece, ROWS, type Well } from "../model/rules.ts";
import { type Position, positionAfter, positionsOf, type TetrisMove, type TetrisScript } from "../model/script.ts";
import { FULL_COLUMN, isHarmless, situationsOf } from "../model/situations.ts";

/** Decides the moves of one run. */
export interface Strategy {
  /** What `GENERAR_PIEZA` gives next. */
  deal(): Piece;
  /** The piece that must be on the screen for this turn, counted from 0, and is dealt for it. Nothing if any will do. */
  pieceFor(turn: number): Piece | undefined;
  /** The move for the piece on the screen, or nothing when the run has shown all it is for. */
  choose(shown: Piece, played: readonly Position[]): TetrisMove | undefined;
  wantsAnotherGame(played: readonly Position[]): boolean;
}

const MIN_MOVES = 6;
const PATIENCE = 30;
const MAX_MOVES = 60;

/** A situation in one game of a run: "0 matches-2". */
type SteeringGoal = string;

export function scriptedStrategy({ moves }: TetrisScript): Strategy {
  // The piece after the last move must look new whichever way up the last one was.
  const last = moves.at(-1)?.piece ?? [];
  const spare = PIECES.filter((piece) => piece[1] !== last[1] && piece[0] !== piece[2]);
  const pieceFor = (turn: number): Piece => moves[turn]?.piece ?? (spare[turn % spare.length] as Piece);
  let dealt = 0;
  return {
    deal: () => pieceFor(dealt++),
    pieceFor,
    choose: (_, played) => moves[played.length],
    wantsAnotherGame: (played) => played.length < moves.length,
  };
}

export function goalsMet(positions: readonly Position[]): Set<SteeringGoal> {
  return new Set(positions.flatMap((position) => situationsOf(position).map((name) => `${position.game} ${name}`)));
}

/** What a script tests. Its columns matter only if it visits them all. */
export const goalsOf = onceWeakly((moves: readonly TetrisMove[]): ReadonlySet<SteeringGoal> => {
  const usesEveryColumn = new Set(moves.map(({ column }) => column)).size === COLUMNS.length;
  return new Set([...goalsMet(positionsOf(moves))].filter((goal) => usesEveryColumn || !goal.includes(" column-")));
});

/** Follows the pieces that a program shows, and plays them towards `wanted` and into nothing that the script avoids. */
export class SteeringStrategy implements Strategy {
  readonly #script: TetrisScript;
  readonly #allowed: ReadonlySet<SteeringGoal>;
  readonly #wanted: Set<SteeringGoal>;
  readonly #lastGame: number;
  readonly #random: Random;

  constructor(script: TetrisScript, wanted: ReadonlySet<SteeringGoal>, seed: number) {
    this.#script = script;
    this.#allowed = goalsOf(script.moves);
    this.#wanted = new Set(wanted);
    this.#lastGame = positionsOf(script.moves).at(-1)?.game ?? 0;
    this.#random = new Random(seed, "steering");
  }

  deal(): Piece {
    return this.#random.pick(PIECES);
  }

  pieceFor(): undefined {
    return undefined;
  }

  wantsAnotherGame(played: readonly Position[]): boolean {
    return (played.at(-1)?.game ?? 0) < this.#lastGame;
  }

  choose(shown: Piece, played: readonly Position[]): TetrisMove | undefined {
    const options = this.#moves(shown, played.length).map((move) => positionAfter(played.at(-1), move));
    const game = options[0]?.game ?? 0;
    const turn = played.filter((position) => position.game === game).length;
    const wanted = [...this.#wanted].filter((goal) => goal.startsWith(`${game} `));
    const mustOverflow = game < this.#lastGame;
    const isDone = wanted.length === 0 && turn >= Math.min(MIN_MOVES, this.#script.moves.length) && !mustOverflow;
    if (isDone || turn >= MAX_MOVES) return undefined;

    const target = this.#targetHeight(game, wanted);
    let best: { position: Position; met: Set<SteeringGoal>; worth: number } | undefined;
    for (const position of options) {
      const met = goalsMet([position]);
      if (![...met].every((goal) => this.#allowed.has(goal) || isHarmless(goal.slice(goal.indexOf(" ") + 1)))) continue;
      const gained = wanted.filter((goal) => met.has(goal)).length;
      const endsTooSoon = position.drop.overflows && gained < wanted.length && turn < PATIENCE;
      const height = columnOf(position.drop.well, position.move.column).length;
      const overflowWorth = position.drop.overflows ? (endsTooSoon ? -10_000 : 10_000) : 0;
      const worth = overflowWorth + 1000 * gained - 20 * movesTo(target, position.drop.well) - height;
      if (!best || worth > best.worth) best = { position, met, worth };
    }
    for (const goal of best?.met ?? []) this.#wanted.delete(goal);
    return best?.position.move;
  }

  /** Every way to play a piece, typed as the script types that turn. */
  #moves(piece: Piece, turn: number): TetrisMove[] {
    const { moves } = this.#script;
    const keys = moves.some(({ answer }) => answer === answer.toLowerCase()) ? ["n", "s"] : ["N", "S"];
    const mayInvert = [...this.#allowed].some((goal) => goal.endsWith(" inverted"));
    const badColumns = moves[turn]?.badColumns ?? [];
    const columns = [...new Set([...moves.map(({ column }) => column), ...COLUMNS])];
    return keys
      .slice(0, mayInvert ? 2 : 1)
      .flatMap((answer) => columns.map((column) => ({ piece, answer, badColumns, column })));
  }

  /** The height that a column must reach for this game's ending, if it has one. */
  #targetHeight(game: number, wanted: readonly SteeringGoal[]): number | undefined {
    if (wanted.includes(`${game} ${FULL_COLUMN}`)) return ROWS;
    const overflowing = [1, 2, 3].find((character) => this.#allowed.has(`${game} overflow-${character}`));
    if (overflowing) return ROWS + 1 - overflowing;
    return this.#allowed.has(`${game} ${FULL_COLUMN}`) ? ROWS : undefined;
  }
}

/** A guess at how far the nearest column is. A plain piece adds three; adding one takes a lucky single match. */
function movesTo(target: number | undefined, well: Well): number {
  if (target === undefined) return 0;
  const gaps = well.map((column) => target - column.length);
  return Math.min(...gaps.map((gap) => (gap < 0 ? 20 : Math.floor(gap / 3) + 4 * (gap % 3))));
}

/** Keeps a game going for as long as it can, to see many of its pieces. */
export function survivingStrategy(seed: number, maxMoves: number): Strategy {
  const random = new Random(seed, "surviving");
  return {
    deal: () => random.pick(PIECES),
    pieceFor: () => undefined,
    wantsAnotherGame: () => false,
    choose(piece, played) {
      const options = COLUMNS.map((column) =>
        positionAfter(played.at(-1), { piece, answer: "N", badColumns: [], column }),
      );
      const height = ({ drop, move }: Position): number => columnOf(drop.well, move.column).length;
      const safe = options.filter((position) => position.drop.points === 0 && height(position) < ROWS);
      return played.length < maxMoves ? safe.sort((a, b) => height(a) - height(b))[0]?.move : undefined;
    },
  };
}
