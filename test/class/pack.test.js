import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { batch, readZip, WORDS_LAB, WORTH } from "../support/batch.js";
import { pilasGrade, run, temporaryFolder } from "../support/cli.js";

const PAIR = ["--group", "G01P04", "--author", "Ana Muñoz", "--author", "Luis Gil"];
const pack = (cwd, args = PAIR) => pilasGrade(["pack", "--lab", WORDS_LAB, ...args], { cwd });

test("packs the work and its report with a receipt, however often it is run", async () => {
  const report = "x".repeat(3 * 2 ** 20);
  const folder = temporaryFolder({
    "práctica.ts": WORTH[10],
    "memoria.pdf": report,
    "A.EXE": "",
    "node_modules/a.js": "",
  });
  await pack(folder);
  const { status, stdout } = await pack(folder);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/10 \/ 10.*Hand in G01P04\.zip.*Ana Muñoz; Luis Gil/s)]);

  const zip = await readZip(join(folder, "G01P04.zip"));
  expect(Object.keys(zip)).toEqual(["memoria.pdf", "pilas-grade-receipt.json", "práctica.ts"]);
  const receipt = JSON.parse(zip["pilas-grade-receipt.json"]);
  expect(receipt).toMatchObject({ group: "G01P04", authors: ["Ana Muñoz", "Luis Gil"] });
  expect(new Date(receipt.time).toISOString()).toBe(receipt.time);
  const sha256 = createHash("sha256").update(WORTH[10]).digest("hex");
  expect(receipt.files).toContainEqual({ path: "práctica.ts", size: WORTH[10].length, sha256 });
  expect((await run("unzip", ["-t", join(folder, "G01P04.zip")])).status).toBe(0);
});

test("work that fails a check is still packed, and batch credits its authors", async () => {
  const [folder, download] = [temporaryFolder({ "a.ts": WORTH[7.5] }), temporaryFolder()];
  expect((await pack(folder)).status).toBe(1);
  renameSync(join(folder, "G01P04.zip"), join(download, "G01P04.zip"));
  const graded = await batch(download);
  expect(graded.grades()).toEqual({ "Ana Muñoz": "7.5", "Luis Gil": "7.5" });
  expect(graded.row("Luis Gil").review).toBe("");
});

test.each([
  ["an empty folder", {}, PAIR, /is empty/],
  ["a folder with no code", { "notes.txt": "" }, PAIR, /nothing to grade/],
  ["a blank author", { "a.ts": "" }, ["--author", " "], /must be a name/],
  ["a missing rubric", { "a.ts": "" }, ["--rubric", "missing.json"], /no file missing\.json/],
])("makes no zip of %s", async (_title, files, args, message) => {
  const folder = temporaryFolder(files);
  expect(await pack(folder, args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(folder)).toEqual(Object.keys(files));
});

test("replaces no file that it did not make", async () => {
  const folder = temporaryFolder({ "a.ts": WORTH[10] });
  expect((await pack(folder, ["--output", "a.ts"])).stderr).toMatch(/a\.ts already exists/);
  expect(readFileSync(join(folder, "a.ts"), "utf8")).toBe(WORTH[10]);
});
