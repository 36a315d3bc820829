// npm run load [lab] [language]
// Grades every labelled submission with one job, with eight, and with eight while every core is kept busy.
// The three reports of each must be identical.
import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { Grader } from "../../dist/src/grading/grader.js";
import { readLabelled } from "../../dist/src/proof/labelled.js";
import { chosenSubjects, settingsFor } from "../subjects.js";

// It ends by itself if this script is killed.
const SPIN = "const parent = process.ppid; while (process.ppid === parent);";

async function gradeAll(labelled, settings, jobs, busyProcesses) {
  const spinners = Array.from({ length: busyProcesses }, () => spawn(process.execPath, ["-e", SPIN]));
  const grader = new Grader(jobs);
  try {
    return await Promise.all(labelled.map(({ submission }) => grader.grade(submission, settings).then(JSON.stringify)));
  } finally {
    for (const spinner of spinners) spinner.kill();
    await grader.close();
  }
}

for (const subject of await chosenSubjects(process.argv.slice(2))) {
  const labelled = await readLabelled(subject.lab, subject.language, subject.reference);
  const alone = await gradeAll(labelled, settingsFor(subject), 1, 0);
  const crowded = await gradeAll(labelled, settingsFor(subject), 8, 0);
  const busy = await gradeAll(labelled, settingsFor(subject), 8, availableParallelism());
  const differing = labelled.filter((_, at) => alone[at] !== crowded[at] || alone[at] !== busy[at]);
  console.log(`${subject.name}: ${labelled.length} submissions graded three ways, ${differing.length} differ`);
  for (const { name } of differing) console.log(`  ${name}`);
  if (differing.length > 0) process.exitCode = 1;
}
