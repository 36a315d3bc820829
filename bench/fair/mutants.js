// npm run mutants [lab] [language]
// What `verify --mutants` adds to `verify`, for the built-in labs.
import { Grader } from "../../dist/src/grading/grader.js";
import { proveMutants } from "../../dist/src/proof/mutants.js";
import { chosenSubjects, settingsFor } from "../subjects.js";

const grader = new Grader();
for (const subject of await chosenSubjects(process.argv.slice(2))) {
  const { lab, language, reference } = subject;
  const grade = (submission) => grader.grade(submission, settingsFor(subject));
  const { claim, problems } = await proveMutants(lab, language, { reference }, grade, "en");
  console.log(`${lab.name} in ${claim.en}`);
  for (const problem of problems) console.log(`  ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
}
await grader.close();
