import { expect, test } from "vitest";
import { Assembly } from "../../dist/grader/pilas/assembly.js";
import { listGames } from "../../dist/grader/pilas/games/fixtures.js";
import { GameJudge } from "../../dist/grader/pilas/games/game-judge.js";
import { goalsMet, goalsOf } from "../../dist/grader/pilas/games/strategy.js";
import lab from "../../dist/grader/pilas/lab.js";
import { MATCH_ON_FULL } from "../../dist/grader/pilas/model/situations.js";
import { Keyring } from "../../dist/src/contract/keyring.js";
import { openWorkspace } from "../../dist/src/runtime/open-workspace.js";
import { grade, labelled } from "./grading.js";

test.each([1998, 1, 2, 3, 4, 5])(
  "a game with its own pieces meets each script's situations (seed %i)",
  async (seed) => {
    const workspace = await openWorkspace(labelled("its own pieces"), "typescript", lab);
    const given = { seed, keyring: new Keyring(), games: listGames(seed), canScriptPieces: async () => true };
    const verdicts = await new GameJudge({ ...given, assembly: new Assembly({ workspace, seed }) }).allVerdicts();
    await workspace.close();

    const outcomes = verdicts.map(({ script, playthrough: { runs, passed, wasSteered } }) => {
      const met = [...goalsMet(runs.flatMap(({ host }) => host.played))];
      const missed = [...goalsOf(script.moves)].filter((goal) => !met.includes(goal));
      return { name: script.name, passed, wasSteered, missed, onFull: met.includes(`0 ${MATCH_ON_FULL}`) };
    });
    expect(outcomes).toEqual(
      outcomes.map(({ name }) => ({ name, passed: true, wasSteered: true, missed: [], onFull: name === "llena" })),
    );
  },
);

// Under these seeds, the piece that such a game shows first is the one it was dealt first, upside down.
test.each([27, 50, 59])("a game that discards pieces is not taken to show one upside down (seed %i)", async (seed) => {
  expect((await grade(labelled("every other piece discarded"), { seed })).score).toBe(10);
});
