// npm run likeness [folder…]
// Measures the search for copies: on solutions written apart, and on a disguised copy of each among them.
// Each folder named is a class of solutions in one language, used in place of the project's own.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../../dist/src/common/random.js";
import { alikeIn, readSolution, solutionsWrittenApart } from "../../test/support/alike.js";
import { disguise } from "../../test/support/disguise.js";

const COPIES_EACH = 5;
const [LEAST_FLAGGED, MOST_INNOCENT] = [0.95, 0.005];

async function* classes(folders) {
  for (const folder of folders) {
    const names = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
    const solutions = await Promise.all(names.map(async ({ name }) => [name, await readSolution(join(folder, name))]));
    yield [folder, Object.fromEntries(solutions)];
  }
  for (const lab of folders.length > 0 ? [] : ["pilas", "vida"]) {
    for (const language of ["pascal", "typescript"])
      yield [`${lab} ${language}`, await solutionsWrittenApart(lab, language)];
  }
}

const random = new Random(1);
const total = { pairs: 0, innocent: 0, copies: 0, flagged: 0 };
for await (const [title, solutions] of classes(process.argv.slice(2))) {
  const names = Object.keys(solutions);
  const innocent = await alikeIn(solutions);
  const missed = [];
  for (const name of names.flatMap((each) => Array(COPIES_EACH).fill(each))) {
    const pairs = await alikeIn({ ...solutions, "a copy": disguise(solutions[name], random) });
    if (!pairs.some((pair) => pair.names.includes("a copy") && pair.names.includes(name))) missed.push(name);
  }
  const copies = names.length * COPIES_EACH;
  const own = {
    pairs: (names.length * (names.length - 1)) / 2,
    innocent: innocent.length,
    copies,
    flagged: copies - missed.length,
  };
  for (const key of Object.keys(total)) total[key] += own[key];
  console.log(`${title}: ${names.length} solutions; ${describe(own)}`);
  for (const { names: pair, score } of innocent) console.log(`  flagged: ${pair.join(" and ")}, ${score}`);
  for (const name of missed) console.log(`  missed: a copy of ${name}`);
}
console.log(`In all: ${describe(total)}`);
if (total.flagged < total.copies * LEAST_FLAGGED || total.innocent > total.pairs * MOST_INNOCENT) process.exitCode = 1;

function describe({ pairs, innocent, copies, flagged }) {
  return `${flagged} of ${copies} copies flagged; ${innocent} of ${pairs} innocent pairs flagged`;
}
