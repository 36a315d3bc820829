import { describe, expect, test } from "vitest";
import { Random } from "../../src/common/random.ts";
import { alikeIn, readSolution, solutionsWrittenApart } from "../support/alike.js";
import { batch, receipt } from "../support/batch.js";
import { ROOT, temporaryFolder } from "../support/cli.js";
import { DISGUISES, disguise } from "../support/disguise.js";

const namesOf = (pairs) => pairs.map(({ names }) => names);

describe.each(["pascal", "typescript"])("in %s", async (language) => {
  const { reference } = await solutionsWrittenApart("vida", language);
  const games = await solutionsWrittenApart("pilas", language);

  test.each([...Object.keys(DISGUISES).map((kind) => [[kind]]), [Object.keys(DISGUISES)]])(
    "a copy is seen through %j",
    async (kinds) => {
      const copy = disguise(reference, new Random(1), kinds);
      expect(copy).not.toEqual(reference);
      expect(namesOf(await alikeIn({ reference, copy, other: games.reference }))).toEqual([["copy", "reference"]]);
    },
  );

  test("games written apart are not alike, even on the very same stack units", async () => {
    const isStack = ([path]) => /pila-(vector|puntero)|uni_pila/.test(path);
    const stacks = Object.fromEntries(Object.entries(games.reference).filter(isStack));
    const other = games.dos ?? games.functional;
    expect(await alikeIn({ first: games.reference, second: { ...other, ...stacks } })).toEqual([]);
  });

  test("the starter is nobody's, and nor is what most of the class writes", async () => {
    const starter = await readSolution(`${ROOT}/student-template/vida/${language}`);
    expect(await alikeIn({ first: starter, second: starter })).toEqual([]);
    expect(await alikeIn(Object.fromEntries([..."abcdefgh"].map((name) => [name, reference])))).toEqual([]);
  });
});

test("a Pascal copy is seen though the parser cannot follow it", async () => {
  const { reference } = await solutionsWrittenApart("vida", "pascal");
  const copy = { "vida.pas": reference["vida.pas"].replace(/^(procedure|function)/im, "oops; $1") };
  expect(copy).not.toEqual(reference);
  expect(namesOf(await alikeIn({ reference, copy }))).toEqual([["copy", "reference"]]);
});

test("a batch lists copies and last year's work, leaves out partners, and tells no student", async () => {
  const life = (await solutionsWrittenApart("vida", "typescript")).reference["vida.ts"];
  const game = (await solutionsWrittenApart("pilas", "typescript")).reference["tetris.ts"];
  const archive = temporaryFolder({ "2025/Old Hand/a.ts": life, "2025/Older Hand/a.ts": life });
  const download = temporaryFolder({
    "Ana Ruiz/a.ts": game,
    "Ana Ruiz/pilas-grade-receipt.json": receipt(["Ana Ruiz", "Luis Gil"]),
    "Luis Gil/a.ts": game,
    "Eva Paz/a.ts": `${disguise({ "a.ts": life }, new Random(2))["a.ts"]}// ONE`,
  });
  const run = await batch(download, { args: ["--archive", `${archive}/2025`] });
  expect(namesOf(JSON.parse(run.read("results.json")).alike)).toEqual([
    ["Eva Paz", "2025/Old Hand"],
    ["Eva Paz", "2025/Older Hand"],
  ]);
  expect(run.row("Eva Paz")).toMatchObject({ grade: "7.5", provisional: "", review: "" });
  expect(run.read("feedback/eva-paz.html")).not.toContain("Hand");
});
