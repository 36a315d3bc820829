import type { Random } from "pilas-grade";
import { type Board, fitSide, isBorder, isEmpty, makeWorld } from "./board.ts";
import { DEFAULT_RULES, generations, NEIGHBOURHOOD, NEIGHBOURS } from "./rules.ts";

/** Nine bits, one for each cell of `NEIGHBOURHOOD`. */
type Pattern = number;

const CENTRE = 4;
const MAX_TRIES = 200;

export function randomBoard(random: Random, side: number, percent = 40): Board {
  return makeWorld(side, () => random.below(100) < percent);
}

export function fullBoard(side: number): Board {
  return makeWorld(side, () => true);
}

/** A board that neither repeats nor dies until after `turns`, so that one turn more or fewer always shows. */
export function livelyBoard(random: Random, side: number, turns = 1, rules = DEFAULT_RULES): Board {
  for (let tries = 1; ; tries++) {
    const start = randomBoard(random, side, 20 + random.below(40));
    const boards = [start, ...generations(start, turns + 1, rules)];
    const isLively = !boards.some(isEmpty) && new Set(boards.map(String)).size === boards.length;
    // An instructor's rules may let no board last that long.
    if (isLively || tries === MAX_TRIES) return start;
  }
}

/** A few boards that hold all 512 neighbourhoods between them. */
export function everyNeighbourhood(random: Random): Board[] {
  const patterns = Array.from({ length: 2 ** NEIGHBOURHOOD.length }, (_, pattern) => pattern);
  return pack(random.shuffle(patterns), fitSide(18));
}

/** Boards that hold a live cell and a dead one with each number of neighbours. */
export function everyCount(random: Random): Board[] {
  const around = NEIGHBOURHOOD.map((_, bit) => bit).filter((bit) => bit !== CENTRE);
  const patterns = Array.from({ length: NEIGHBOURS.length + 1 }, (_, count) =>
    random
      .shuffle(around)
      .slice(0, count)
      .reduce((pattern, bit) => pattern | (1 << bit), 0),
  );
  return pack(random.shuffle(patterns.flatMap((pattern) => [pattern, pattern | (1 << CENTRE)])), fitSide(14));
}

/** Overlaps the patterns wherever they agree, since each live cell costs the program a call. */
function pack(patterns: readonly Pattern[], side: number): Board[] {
  const left = [...patterns];
  const boards: Board[] = [];
  const offsets = NEIGHBOURHOOD.map(([down, right]) => down * side + right);
  while (left.length > 0) {
    const cells = Array.from({ length: side * side }, (_, at) =>
      isBorder(side, Math.floor(at / side), at % side) ? 0 : undefined,
    ) as (number | undefined)[];
    for (let row = 1; row < side - 1; row++) {
      for (let column = 1; column < side - 1; column++) {
        const places = offsets.map((offset) => row * side + column + offset);
        const known = places.reduce((bits, at, bit) => bits | (Number(cells[at] !== undefined) << bit), 0);
        const alive = places.reduce((bits, at, bit) => bits | ((cells[at] ?? 0) << bit), 0);
        const fitting = left.findIndex((pattern) => (pattern & known) === alive);
        if (fitting < 0) continue;
        const [pattern = 0] = left.splice(fitting, 1);
        for (const [bit, at] of places.entries()) cells[at] = (pattern >> bit) & 1;
      }
    }
    boards.push(makeWorld(side, (row, column) => cells[row * side + column] === 1));
  }
  return boards;
}
