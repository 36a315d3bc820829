import { describe, expect, it } from "vitest";
import { withDeadBorder } from "../../dist/grader/vida/model/board.js";
import { isPlausible } from "../../dist/grader/vida/model/chance.js";
import { generations, liveNeighbours } from "../../dist/grader/vida/model/rules.js";
import { everyCount, everyNeighbourhood, livelyBoard } from "../../dist/grader/vida/model/seeded-boards.js";
import { Random } from "../../dist/src/index.js";

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

/** The different things that `describeCell` says of the boards' inner cells. */
function kindsIn(boards, describeCell) {
  const inner = (board) => Array.from({ length: board.length - 2 }, (_, at) => at + 1);
  return new Set(
    boards.flatMap((board) =>
      inner(board).flatMap((row) => inner(board).map((column) => describeCell(board, row, column))),
    ),
  );
}

describe("seeded boards", () => {
  it("hold all 512 neighbourhoods inside a dead border", () => {
    const around = (board, row, column) =>
      board
        .slice(row - 1, row + 2)
        .map((cells) => cells.slice(column - 1, column + 2))
        .join("");
    for (const seed of SEEDS) {
      const boards = everyNeighbourhood(new Random(seed));
      expect(kindsIn(boards, around).size).toBe(512);
      expect(boards.map(withDeadBorder)).toEqual(boards);
    }
  });

  it("hold a live and a dead cell with each number of neighbours", () => {
    const count = (board, row, column) => `${board[row][column]} ${liveNeighbours(board, row, column)}`;
    for (const seed of SEEDS) expect(kindsIn(everyCount(new Random(seed)), count).size).toBe(18);
  });

  it("differ at every turn that a check plays", () => {
    for (const seed of SEEDS) {
      const board = livelyBoard(new Random(seed), 8, 7);
      expect(new Set([board, ...generations(board, 8)].map(String)).size).toBe(9);
    }
  });
});

describe("the test of chance", () => {
  it.each([
    [2312, 0.05],
    [867, 0.3],
    [578, 0.75],
    [289, 0.5],
  ])("refuses %i fair draws at %f less than once in 10^10", (trials, chance) => {
    let logProbability = trials * Math.log(1 - chance);
    let refused = 0;
    for (let hits = 0; hits <= trials; hits++) {
      if (!isPlausible(hits, trials, chance)) refused += Math.exp(logProbability);
      logProbability += Math.log(((trials - hits) * chance) / ((hits + 1) * (1 - chance)));
    }
    expect(refused).toBeGreaterThan(0);
    expect(refused).toBeLessThan(1e-10);
  });

  it("allows no exception to a certainty", () => {
    expect([0, 1].map((hits) => isPlausible(hits, 1000, 0))).toEqual([true, false]);
    expect([1000, 999].map((hits) => isPlausible(hits, 1000, 1))).toEqual([true, false]);
  });
});
