// npm run seeds [count] [lab] [language]
// Grades the references and every submission labelled correct under many seeds. Each must always get full marks.
import { Grader } from "../../dist/src/grading/grader.js";
import { readLabelled } from "../../dist/src/verify/labelled.js";
import { chosenSubjects, settingsFor } from "../subjects.js";

const words = process.argv.slice(2);
const count = /^\d+$/.test(words[0] ?? "") ? Number(words.shift()) : 100;
const seeds = Array.from({ length: count }, (_, index) => index + 1);

const grader = new Grader();
for (const subject of await chosenSubjects(words)) {
  const labelled = await readLabelled(subject.lab, subject.language, subject.reference);
  const correct = [
    { name: "the reference", submission: subject.reference },
    ...labelled.filter(({ fails }) => !fails?.length),
  ];
  let losses = 0;
  for (const { name, submission } of correct) {
    const reports = await Promise.all(seeds.map((seed) => grader.grade(submission, settingsFor(subject, seed))));
    for (const { seed, checks } of reports.filter(({ score, maxScore }) => score < maxScore)) {
      const { id, message } = checks.find(({ points, maxPoints }) => points < maxPoints);
      console.log(`  ${name}, seed ${seed}: ${id}: ${message}`);
      losses++;
    }
  }
  console.log(`${subject.name}: ${correct.length} correct submissions under ${count} seeds, ${losses} lost a point`);
  if (losses > 0) process.exitCode = 1;
}
await grader.close();
