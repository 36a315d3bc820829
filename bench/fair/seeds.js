// npm run seeds [count] [lab] [language]
// Grades the references and every submission labelled correct under many seeds. Each must always get full marks.
import { availableParallelism } from "node:os";
import { Tinypool } from "tinypool";
import { readLabelled } from "../../dist/src/proof/labelled.js";
import { chosenSubjects } from "../subjects.js";

const words = process.argv.slice(2);
const count = /^\d+$/.test(words[0] ?? "") ? Number(words.shift()) : 100;
const seeds = Array.from({ length: count }, (_, index) => index + 1);

const pool = new Tinypool({
  filename: new URL("seeds-worker.js", import.meta.url).href,
  maxThreads: availableParallelism(),
  useAtomics: false,
  resourceLimits: { stackSizeMb: 64 },
});
for (const { name, path, lab, language, reference } of await chosenSubjects(words)) {
  const labelled = await readLabelled(lab, language, reference);
  const correct = [
    { name: "the reference", submission: reference },
    ...labelled.filter(({ fails, unjudged }) => !fails?.length && !unjudged),
  ];
  const losses = await Promise.all(
    correct.map(async ({ submission, ...label }) => {
      const found = await pool.run({ submission, path, seeds });
      for (const loss of found) console.log(`  ${label.name}, ${loss}`);
      return found.length;
    }),
  );
  const losers = losses.filter((lost) => lost > 0).length;
  console.log(`${name}: ${correct.length} correct submissions under ${count} seeds, ${losers} ever lost a point`);
  if (losers > 0) process.exitCode = 1;
}
await pool.destroy();
