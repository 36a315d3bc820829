// How many of a solution's mutants the cases of one seed catch, among those that the cases of any of five do.
// Usage: node bench/fair/real-mutants.js LAB…
import { join, resolve } from "node:path";
import { Grader } from "../../dist/src/grading/grader.js";
import { loadLab } from "../../dist/src/grading/load-lab.js";
import { mutantsOf } from "../../dist/src/proof/mutants.js";
import { readSubmission } from "../../dist/src/submission/read-submission.js";

const SEEDS = [2027, 1, 2, 3, 4];
const grader = new Grader();

async function verdictOf(submission, path) {
  for (const seed of SEEDS) {
    const report = await grader.grade(submission, { labs: [path], locale: "en", seed, diagnoses: false });
    if (report.checks.some(({ message }) => /^(Compile|Syntax) error/.test(message))) return "does not compile";
    const verdict = report.score < report.maxScore ? "loses" : report.review.length > 0 && "open";
    if (verdict) return seed === SEEDS[0] ? verdict : "caught by another seed";
  }
  return "never caught";
}

const tally = {};
for (const folder of process.argv.slice(2)) {
  const path = resolve(folder, "lab.yaml");
  const lab = await loadLab(path);
  const [language] = lab.languages;
  const mutants = await mutantsOf(await readSubmission(join(lab.paths.reference, language)), lab, language);
  const graded = mutants.filter(({ isUnspecified }) => !isUnspecified);
  for (const verdict of await Promise.all(graded.map(({ submission }) => verdictOf(submission, path))))
    tally[verdict] = (tally[verdict] ?? 0) + 1;
}
await grader.close();
console.table(tally);
