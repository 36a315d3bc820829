import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { terminalSummary } from "../../dist/src/class/outputs/terminal-summary.js";
import { runBatch } from "../../dist/src/class/run-batch.js";
import { withZipFile } from "../../dist/src/submission/zip.js";
import { pilasGrade, temporaryFolder } from "./cli.js";
import { makeZip } from "./zip.js";

// A lab that only looks for words, so that a test can choose each grade, a fault of the grader, or a wait.
const LAB = `
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { fail, pass, text } from "pilas-grade";
export default {
  name: "words",
  title: text("Palabras", "Words"),
  languages: ["typescript"],
  paths: { rubric: RUBRIC, template: "", reference: "", fixtures: "" },
  groups: { first: text("Primera", "First"), second: text("Segunda", "Second"), honest: text("Honrada", "Honest") },
  supplied: [],
  recognise: () => 1,
  checks({ workspace }) {
    const has = (word) => workspace.units.some((unit) => unit.text.includes(word));
    const check = (id, holds) => ({
      id,
      title: text("Cumple " + id, "Meets " + id),
      async run() {
        if (has("FAULT") && process.env.FAULTY) throw new Error("broken check");
        while (has("WAIT") && process.env.WAIT_FOR && !existsSync(process.env.WAIT_FOR)) await setTimeout(20);
        return holds() ? pass() : fail({ message: text("Falta algo.", "Something is missing.") });
      },
    });
    return [check("first.word", () => has("ONE")), check("second.word", () => has("TWO")), check("honest.work", () => !has("CHEAT"))];
  },
};`;
const RUBRIC = { lab: "words", groups: { first: 7.5, second: 2.5 }, gate: { group: "honest", cap: 0 } };
const rubricPath = join(temporaryFolder({ "rubric.json": JSON.stringify(RUBRIC) }), "rubric.json");
export const WORDS_LAB = temporaryFolder({ "lab.js": LAB.replace("RUBRIC", JSON.stringify(rubricPath)) });

/** Sources named after the grade that the lab gives them. */
export const WORTH = { 10: "// ONE TWO\n", 7.5: "// ONE\n", 2.5: "// TWO\n", 0: "// nothing\n" };

export function fileWith(content, name = "file.csv") {
  return join(temporaryFolder({ [name]: content }), name);
}

export function zipWith(files) {
  return fileWith(makeZip(files), "class.zip");
}

export function receipt(authors, fields = {}) {
  return JSON.stringify({ schemaVersion: 1, time: "2026-03-09T17:05:41.000Z", authors, files: [], ...fields });
}

/** Runs `batch` with the lab of words, and gives ways to read what it wrote. */
export async function batch(path, { args = [], out = temporaryFolder(), env } = {}) {
  const ran = await pilasGrade(["batch", path, "--out", out, "--lab", WORDS_LAB, "--jobs", "1", ...args], { env });
  return { ...ran, ...outputsIn(out) };
}

export function outputsIn(out) {
  const read = (name) => readFileSync(join(out, name), "utf8");
  const table = (name, options) => parse(read(name), { bom: true, columns: true, ...options });
  return {
    out,
    read,
    table,
    grades: () => Object.fromEntries(table("grades.csv").map((row) => [row.student, row.grade])),
    row: (student) => table("grades.csv").find((row) => row.student === student),
    feedbackZip: () => readZip(join(out, "feedback.zip")),
  };
}

export function readZip(path) {
  return withZipFile({ name: path, location: path }, async ({ entries }) =>
    Object.fromEntries(await Promise.all(entries.map(async (entry) => [entry.path, String(await entry.read())]))),
  );
}

/** Runs `batch` in this process, which saves starting one: where nothing is new, not even a worker starts. */
export async function batchHere(path, { out = temporaryFolder(), rubric, ...request } = {}) {
  const options = { lab: WORDS_LAB, locale: "en", seed: 1 };
  const outcome = await runBatch({
    path,
    out,
    options,
    settings: { ...options, labs: [WORDS_LAB] },
    rubric: rubric && fileWith(JSON.stringify(rubric), "rubric.json"),
    jobs: 1,
    archives: [],
    onProgress() {},
    ...request,
  });
  return { stdout: terminalSummary(outcome, "en"), ...outputsIn(out) };
}
