import { availableParallelism } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { outputsIn } from "../support/batch.js";
import { pilasGrade, temporaryFolder } from "../support/cli.js";
import { generateClass, moodleDownload, moodleWorksheet } from "../support/generate-class.js";

const SIZE = Number(process.env.CLASS_SIZE ?? 25);
const SEED = ["--seed", "1998"];

/** The grade that `check` gives each student's files alone, or "" where it finds nothing to grade. */
async function checkEach(students) {
  const grades = [];
  const queue = students.entries();
  const work = async () => {
    for (const [index, { files }] of queue) {
      const { status, stdout } = await pilasGrade(["check", temporaryFolder(files), "--format", "json", ...SEED]);
      grades[index] = status === 2 ? "" : String(JSON.parse(stdout).score);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return grades;
}

test(`a mixed class of ${SIZE} goes from Moodle's zip to a worksheet with the grades that check gives`, {
  timeout: 300_000 + SIZE * 10_000,
}, async () => {
  const students = generateClass(SIZE);
  const cwd = temporaryFolder({ "class.zip": moodleDownload(students), "sheet.csv": moodleWorksheet(students) });
  const { status, stdout } = await pilasGrade(
    ["batch", "class.zip", "--out", "out", "--gradebook", "sheet.csv", ...SEED],
    {
      cwd,
    },
  );
  expect(status, stdout).toBe(0);

  const outputs = outputsIn(join(cwd, "out"));
  const rows = students.map(({ id }) => outputs.table("grades.csv").find((row) => row.id === id));
  const grades = rows.map((row) => row.grade);
  const settled = rows.filter((row) => row.grade !== "" && !row.provisional);
  expect(outputs.table("gradebook.csv").map((row) => [row.Identifier, row.Grade])).toEqual(
    settled.map((row) => [`Participant ${row.id}`, row.grade]),
  );
  expect(grades).toEqual(await checkEach(students));
  students.forEach(({ kind, language }, index) => {
    const expected = { correct: /^10$/, empty: /^$/, "broken-zip": /^$/ }[kind] ?? /^\d(\.\d+)?$/;
    expect(grades[index], `${kind} in ${language}`).toMatch(expected);
  });
  expect(Object.keys(await outputs.feedbackZip())).toHaveLength(SIZE);
});
