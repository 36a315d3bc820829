import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { batchHere, fileWith, receipt, WORDS_LAB, WORTH, zipWith } from "../support/batch.js";
import { pilasGrade, temporaryFolder } from "../support/cli.js";

const download = (eva = WORTH[2.5], more = {}) =>
  zipWith({
    "Ana Ruiz_1_assignsubmission_file/a.ts": WORTH[7.5],
    "Ana Ruiz_1_assignsubmission_file/pilas-grade-receipt.json": receipt(["Ana Ruiz", "Luis Gil"], { group: "G01" }),
    "Eva Paz_3_assignsubmission_file/a.ts": eva,
    "Teo Sanz_4_assignsubmission_file/a.ts": "// ONE TWO CHEAT",
    ...more,
  });
const gradebook = fileWith(`Identifier,Full name,Grade,Maximum grade,Feedback comments
Participant 1,Ana Ruiz,,100,
Participant 2,Luis Gil,,100,
Participant 3,Eva Paz,,100,Seen: Pila<T> & co
Participant 4,Teo Sanz,,100,Keep me
`);
const { out } = await batchHere(download(), { gradebook });
const uploaded = (run, name = "gradebook.csv", column = "Grade") =>
  Object.fromEntries(run.table(name).map((row) => [row["Full name"], row[column]]));

/** Runs a batch with nothing typed, types these files, and runs it again. */
async function typing(files, before = {}, after = before) {
  const again = ({ path = download(), ...request }) => batchHere(path, { out, gradebook, rubric: {}, ...request });
  for (const name of ["overrides.csv", "marks.csv", "marks-marta.csv"]) writeFileSync(join(out, name), "");
  await again(before);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(out, name), content);
  return { ...(await again(after)), again };
}
const overriding = (rows, ...runs) => typing({ "overrides.csv": `student,grade,reason\n${rows}\n` }, ...runs);

test("a provisional grade is in grades.csv and not in the gradebook, until it is accepted", async () => {
  const held = await overriding("");
  expect(held.row("Teo Sanz")).toMatchObject({ grade: "0", provisional: "yes" });
  expect(uploaded(held)).toEqual({ "Ana Ruiz": "75", "Luis Gil": "75", "Eva Paz": "25" });
  expect(held.stdout).toContain("wait outside the gradebook: 1.");
  expect(held.read("feedback/teo-sanz-4.html")).toMatch(/Provisional grade.*For a person to review/s);
  const settled = await overriding("Teo Sanz,ok,");
  expect(uploaded(settled)["Teo Sanz"]).toBe("0");
  expect(settled.read("feedback/teo-sanz-4.html")).not.toMatch(/Provisional|For a person to review/);
});

describe("an override", () => {
  test("with a sign adjusts the grade, and says when the scale stops it", async () => {
    const run = await overriding("Eva Paz,+0.5,\nAna Ruiz,+5,\nLuis Gil,-1,");
    expect(run.grades()).toMatchObject({ "Eva Paz": "3", "Ana Ruiz": "10", "Luis Gil": "6.5" });
    expect(run.stdout).toMatch(/end of the scale \(1\):\n {2}Ana Ruiz/);
    expect((await typing({ "overrides.csv": 'student,adjust\nEva Paz,"0,5"' })).grades()["Eva Paz"]).toBe("3");
  });

  test("is rounded once", async () => {
    const run = await overriding("Eva Paz,7.555,");
    expect([run.grades()["Eva Paz"], uploaded(run)["Eva Paz"]]).toEqual(["7.56", "75.6"]);
    expect(run.read("feedback/eva-paz-3.html")).toContain("7.56 / 10");
    expect(run.read("results.json")).toContain('"override":{"grade":7.56');
  });

  test.each([
    ["another scale", { rubric: { scale: 100 } }, /out of 10, and the scale is now 100/],
    ["other weights", { rubric: { groups: { second: 7.5 } } }, /set to 8.5, and the checks now give 5 /],
    ["a new hand-in", { path: download(WORTH[10]) }, /for other files/],
    [
      "a new report",
      { path: download(undefined, { "Eva Paz_3_assignsubmission_file/a.pdf": "%".repeat(300_000) }) },
      /other files/,
    ],
  ])("is questioned after %s, until its row is typed again", async (_title, change, question) => {
    const run = await overriding("Eva Paz,8.5,Appeal", {}, change);
    expect(run.row("Eva Paz")).toMatchObject({ provisional: "yes", review: expect.stringMatching(question) });
    expect(uploaded(await run.again(change))).not.toHaveProperty("Eva Paz");
    writeFileSync(join(out, "overrides.csv"), "student,grade,reason\nEva Paz,8.5,Seen again\n");
    expect((await run.again(change)).row("Eva Paz")).toMatchObject({ grade: "8.5", provisional: "" });
  });

  test("by name and another by id are a conflict, and neither wins", async () => {
    expect((await overriding("Eva Paz,6,\n3,9,")).row("Eva Paz")).toMatchObject({
      grade: "2.5",
      provisional: "yes",
      review: expect.stringMatching(/conflict: grade 6 \(overrides.csv, row 2\); grade 9/),
    });
  });

  test("for a receipt's group reaches the pair, and one for a partner alone is pointed out", async () => {
    expect((await overriding("G01,9,")).grades()).toMatchObject({ "Ana Ruiz": "9", "Luis Gil": "9" });
    expect((await overriding("Ana Ruiz,9,")).row("Luis Gil")).toMatchObject({
      grade: "7.5",
      review: expect.stringMatching(/name the group/),
    });
  });
});

describe("marks by hand", () => {
  const rubric = { manual: { report: { share: 0.2, title: "Written report" }, style: { share: 0.1, outOf: 4 } } };
  const marking = (files) => typing(files, { rubric });

  test("are part of the grade, which waits for the last, and reach a partner", async () => {
    const run = await marking({
      "marks.csv": "student;Written report;style\nLuis Gil;5;4\nEva Paz;7,5;\nTeo Sanz;10;4",
    });
    expect(run.grades()).toEqual({ "Ana Ruiz": "7.25", "Luis Gil": "7.25", "Eva Paz": "3.25", "Teo Sanz": "0" });
    expect(Object.keys(uploaded(run))).toEqual(["Ana Ruiz", "Luis Gil"]);
    expect(run.row("Eva Paz")).toMatchObject({ review: "Not marked yet: style.", manual_report: "7.5" });
    expect(run.read("feedback/ana-ruiz-1.html")).toContain("Written report (20%): 5 / 10");
  });

  test("are added before the gate's cap, which is applied once", async () => {
    const gated = (cap) =>
      typing({ "marks.csv": "student,report,style\nTeo Sanz,2,1" }, { rubric: { ...rubric, gate: { cap } } });
    const run = await gated(4);
    expect(run.grades()["Teo Sanz"]).toBe("4");
    expect(run.read("feedback/teo-sanz-4.html")).toMatch(/Checks \(70%\): 10 \/ 10.*Cap for .*: 4 \/ 10/s);
    expect((await gated(9)).grades()["Teo Sanz"]).toBe("7.65");
  });

  test("from two assistants' files merge, and where they differ neither counts", async () => {
    const run = await marking({
      "marks.csv": "student,report,style\nAna Ruiz,5,\nEva Paz,5,4",
      "marks-marta.csv": "student,report,style\nAna Ruiz,5,4\nEva Paz,6,4",
    });
    expect(Object.keys(uploaded(run))).toEqual(["Ana Ruiz", "Luis Gil"]);
    expect(run.row("Eva Paz").review).toMatch(/conflict: report 6 \(marks-marta.csv, row 3\); report 5/);
  });

  test.each([
    ["student,report\nEva Paz,11", /row 2, "11" is not a mark for report/],
    ["student,report,stile\nEva Paz,1,2", /"stile", which is not a criterion/],
    ["student,report,style\nEva Paz,7,5,2.5", /row 2.*more cells/],
    ["pilas-grade marks v2\nstudent,report\n", /newer version/],
  ])("%j is refused", async (content, message) => {
    await expect(marking({ "marks.csv": content })).rejects.toThrow(message);
  });
});

test("comments go up in a file of their own, under what was typed in Moodle", async () => {
  const run = await typing({ "marks.csv": "student,comment\nEva Paz,Use a<b, not a\\b" });
  expect(uploaded(run, "gradebook-comments.csv", "Feedback comments")).toEqual({
    "Eva Paz": "<p>Seen: Pila&lt;T&gt; &amp; co</p><p>Comments from the marking:</p><p>Use a&lt;b, not a&#92;b</p>",
  });
  expect(run.read("gradebook.csv")).not.toContain("Feedback comments");
});

describe("what is withdrawn", () => {
  const comments = (run) => uploaded(run, "gradebook-comments.csv", "Feedback comments");
  const sheet = (grade, comment) =>
    fileWith(`Identifier,Full name,Grade,Feedback comments\nParticipant 3,Eva Paz,${grade},${comment}`);
  const run = (gradebook, rows, folder = temporaryFolder()) => {
    writeFileSync(join(folder, "overrides.csv"), `student,grade,reason\n${rows}`);
    return batchHere(download(), { out: folder, gradebook });
  };

  test("is taken back by the next upload, though the worksheet is from before the last", async () => {
    const { out: folder } = await run(sheet(2.5, ""), "Eva Paz,6,Appeal");
    for (const _ of ["first", "second"]) {
      const after = await run(sheet(2.5, ""), "", folder);
      expect([uploaded(after), comments(after)]).toEqual([{ "Eva Paz": "2.5" }, { "Eva Paz": "" }]);
    }
  });

  test("is erased from a later worksheet, and what still stands is not sent twice", async () => {
    const later = sheet(6, "Mine Comments from the marking:Appeal");
    expect(comments(await run(later, ""))).toEqual({ "Eva Paz": "<p>Mine</p>" });
    expect((await run(later, "Eva Paz,6,Appeal")).stdout).not.toContain("gradebook-comments.csv");
  });
});

test("two submissions with the same files are not taken for an earlier run's", async () => {
  const same = Object.fromEntries([..."abcdef"].map((name) => [`${name}/a.ts`, WORTH[10]]));
  expect((await batchHere(zipWith(same))).stdout).toContain("(0 from an earlier run)");
});

test("check says that a grade with manual criteria is provisional", async () => {
  const rubric = fileWith('{ "manual": { "report": { "share": 0.2 } } }');
  const work = temporaryFolder({ "a.ts": WORTH[10] });
  const { stdout } = await pilasGrade(["check", work, "--lab", WORDS_LAB, "--rubric", rubric, "--format", "json"]);
  expect(JSON.parse(stdout)).toMatchObject({
    score: 10,
    review: [expect.stringMatching(/20% of it is marked by hand/)],
  });
});

test("a student's page on a .rar speaks to the student", async () => {
  const run = await batchHere(zipWith({ "ana.rar": "Rar!", "eva/a.ts": WORTH[10] }));
  expect(run.read("feedback/ana.html")).toContain("The same files are needed in an ordinary .zip");
});
