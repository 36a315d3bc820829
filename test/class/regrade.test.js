import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import iconv from "iconv-lite";
import { describe, expect, test, vi } from "vitest";
import { batch, fileWith, WORDS_LAB, WORTH, zipWith } from "../support/batch.js";
import { CLI, temporaryFolder } from "../support/cli.js";

const CLASS = { "ana/a.ts": WORTH[10], "eva/a.ts": WORTH[2.5], "luis/a.ts": WORTH[7.5] };
const stored = (out) => join(out, ".pilas-grade/examinations");

test.each(["SIGKILL", "SIGINT"])("after %s, a second run goes on from where the first stopped", async (signal) => {
  const [download, out] = [temporaryFolder({ ...CLASS, "zoe/a.ts": "// WAIT ONE" }), temporaryFolder()];
  const env = { ...process.env, LC_ALL: "C", WAIT_FOR: join(out, "never") };
  const child = spawn(process.execPath, [CLI, "batch", download, "--out", out, "--lab", WORDS_LAB, "--jobs", "1"], {
    env,
  });
  let stderr = "";
  child.stderr.on("data", (part) => (stderr += part));
  const closed = once(child, "close");
  try {
    await vi.waitFor(() => expect(readdirSync(stored(out))).toHaveLength(3), { timeout: 120_000 });
  } finally {
    child.kill(signal);
  }
  expect(await closed).toEqual([null, signal]);
  expect(stderr.includes("Run the same command")).toBe(signal === "SIGINT");
  expect(existsSync(join(out, "grades.csv"))).toBe(false);

  const run = await batch(download, { out });
  expect(run.stdout).toContain("Graded: 4 (3 from an earlier run)");
  expect(run.grades()).toEqual({ ana: "10", eva: "2.5", luis: "7.5", zoe: "7.5" });
});

test("a regrade examines only what changed, and lists whose grade did", async () => {
  const { out } = await batch(temporaryFolder(CLASS));
  const later = temporaryFolder({ "ana/a.ts": WORTH[10], "eva/a.ts": WORTH[0], "zoe/a.ts": "// late ONE" });
  const run = await batch(later, { out });
  expect(run.stdout).toContain("Graded: 3 (1 from an earlier run)");
  expect(run.stdout).toContain("(3):\n  eva: 2.5 → 0\n  zoe: no grade → 7.5\n  luis: 7.5 → no grade\n");
  expect(readdirSync(join(out, "feedback"))).toEqual(["ana.html", "eva.html", "zoe.html"]);
});

test("new weights need no examination; another seed or locale needs them all", async () => {
  const download = temporaryFolder(CLASS);
  const { out } = await batch(download);
  const reweighed = await batch(download, { out, args: ["--rubric", fileWith('{ "groups": { "second": 7.5 } }')] });
  expect(reweighed.stdout).toContain("(3 from an earlier run)");
  expect(reweighed.grades()).toEqual({ ana: "10", eva: "5", luis: "5" });
  expect((await batch(download, { out, args: ["--seed", "7"] })).stdout).toContain("(0 from an earlier run)");
  expect((await batch(download, { out, args: ["--locale", "es"] })).stdout).toContain("(0 ya lo estaban)");
});

test("a damaged stored result is examined again, and a newer folder is refused", async () => {
  const download = temporaryFolder(CLASS);
  const { out, grades } = await batch(download);
  const before = grades();
  writeFileSync(join(stored(out), readdirSync(stored(out))[0]), '{"schemaVersion":1,"exam');
  expect((await batch(download, { out })).stdout).toContain("(2 from an earlier run)");
  expect(grades()).toEqual(before);
  writeFileSync(join(out, ".pilas-grade/state.json"), '{"schemaVersion":2}');
  expect(await batch(download, { out })).toMatchObject({ status: 2, stderr: expect.stringMatching(/newer version/) });
});

test("a fault of the grader gives no grade, uploads none, sends no feedback, and is not stored", async () => {
  const download = zipWith({
    "Ana_1_assignsubmission_file/a.ts": "// FAULT ONE",
    "Eva_2_assignsubmission_file/a.ts": WORTH[10],
  });
  const args = ["--gradebook", fileWith("Identifier,Grade\nParticipant 1,6\nParticipant 2,\n")];
  const run = await batch(download, { args, env: { FAULTY: "1" } });
  expect(run.status).toBe(2);
  expect(run.row("Participant 1")).toMatchObject({
    grade: "",
    problem: expect.stringMatching(/grader failed.*broken check/),
  });
  expect(run.table("gradebook.csv").map((row) => row.Grade)).toEqual(["10"]);
  expect(Object.keys(await run.feedbackZip())).toEqual(["Eva_2_assignsubmission_file_/feedback.html"]);

  const mended = await batch(download, { out: run.out });
  expect([mended.status, mended.table("gradebook.csv").map((row) => row.Grade)]).toEqual([0, ["7.5", "10"]]);
});

describe("overrides", () => {
  const download = zipWith({
    "Ana Muñoz_1_assignsubmission_file/a.ts": WORTH[2.5],
    "Luis Gil_2_assignsubmission_file/a.rar": "Rar!",
  });
  const worksheet =
    "Identifier,Full name,Grade\nParticipant 1,Ana Muñoz,\nParticipant 2,Luis Gil,\nParticipant 3,Eva Paz,\n";
  const args = ["--gradebook", fileWith(worksheet)];

  test("reach the grades, the gradebook and the feedback, and survive a regrade", async () => {
    const { out } = await batch(download, { args });
    const saved =
      "Estudiante;Nota;Motivo\r\n;;\r\nmuñoz, ana;6,5;Revisión <b>\r\n2;4;\r\nEva Paz;8;Oral\r\nNadie;1;\r\n";
    writeFileSync(join(out, "overrides.csv"), iconv.encode(saved, "windows-1252"));
    await batch(download, { out, args });
    const run = await batch(download, { out, args: [...args, "--seed", "2"] });
    expect(run.row("Ana Muñoz")).toMatchObject({ grade: "6.5", computed: "2.5", override_reason: "Revisión <b>" });
    expect(run.table("gradebook.csv").map((row) => row.Grade)).toEqual(["6.5", "4", "8"]);
    const feedback = await run.feedbackZip();
    expect(feedback["Ana Muñoz_1_assignsubmission_file_/feedback.html"]).toMatch(/6\.5.*2\.5/s);
    expect(feedback["Ana Muñoz_1_assignsubmission_file_/feedback.html"]).toContain("Revisión &lt;b&gt;");
    expect(feedback["Eva Paz_3_assignsubmission_file_/feedback.html"]).toContain("Oral");
    expect(run.stdout).toMatch(/NOT APPLIED \(1\):\n {2}Nadie/);
    expect(iconv.decode(readFileSync(join(out, "overrides.csv")), "windows-1252")).toBe(saved);
  });

  test("for a group reach every member, unless one has their own, which the others do not see", async () => {
    const team = zipWith({ "Equipo 3_88_assignsubmission_file/a.ts": WORTH[2.5] });
    const members = "Identifier,Full name,Group,Grade\nParticipant 1,Ana,Equipo 3,\nParticipant 2,Luis,Equipo 3,\n";
    const out = temporaryFolder({ "overrides.csv": "student,grade,reason\nLuis,1,Absent\nEquipo 3,6,Appeal\n" });
    const run = await batch(team, { out, args: ["--gradebook", fileWith(members)] });
    expect(run.grades()).toEqual({ Ana: "6", Luis: "1" });
    expect(Object.values(await run.feedbackZip())).toEqual([expect.not.stringContaining("Absent")]);
  });

  test.each([
    ["student,grade,reason\nAna,eleven,", /row 2, "eleven" is not a grade from 0 to 10/],
    ["student,grade,reason\nAna,11,", /"11" is not a grade/],
    ["student,grade,reason\nAna,7,5,appeal", /write 7\.5/],
    ["student,grade,reason\nAna,7,\nANA,8,", /row 3, ANA appears a second time/],
    ["Ana,7,appeal", /must start with the header/],
  ])("%j is refused before grading", async (content, message) => {
    const run = await batch(download, { out: temporaryFolder({ "overrides.csv": content }) });
    expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(readdirSync(run.out)).toEqual(["overrides.csv"]);
  });
});

describe("--out", () => {
  test("may be a new folder in the class, which is not taken for a student", async () => {
    const download = temporaryFolder(CLASS);
    await batch(download, { out: join(download, "results") });
    expect(Object.keys((await batch(download, { out: join(download, "results") })).grades())).toEqual([
      "ana",
      "eva",
      "luis",
    ]);
  });

  test("never changes an input or a stranger's file", async () => {
    const download = temporaryFolder(CLASS);
    for (const out of [download, join(download, "ana"), join(download, "ana/out")]) {
      expect(await batch(download, { out })).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/would change/),
      });
    }
    const out = temporaryFolder({ "grades.csv": "mine" });
    expect((await batch(download, { out })).stderr).toMatch(/grades\.csv already exists/);
    rmSync(join(out, "grades.csv"));
    await batch(download, { out });
    expect((await batch(download, { out, args: ["--gradebook", join(out, "grades.csv")] })).stderr).toMatch(
      /would change/,
    );
  });
});

test("a bad rubric is refused before grading", async () => {
  const run = await batch(temporaryFolder(CLASS), { args: ["--rubric", fileWith('{ "groups": { "third": 1 } }')] });
  expect([run.status, run.stderr]).toEqual([2, expect.stringMatching(/"third"/)]);
  expect(readdirSync(run.out)).toEqual([]);
});
