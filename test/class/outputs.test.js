import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { progressBar } from "../../src/class/progress-bar.ts";
import { validate } from "../../src/common/validate.ts";
import { batch, fileWith, WORDS_LAB, WORTH } from "../support/batch.js";
import { CHROMIUM, openPage } from "../support/browser.js";
import { pilasGrade, ROOT, temporaryFolder } from "../support/cli.js";

const ODD_NAME = "=1+1;<img src=x onerror=alert(1)>\x1b[2J";
const download = temporaryFolder({
  "Ángel Muñoz/a.ts": WORTH[7.5],
  "Bea/a.ts": WORTH[10],
  "Carlos/a.ts": "// ONE TWO CHEAT",
  "Dora/work.7z": Buffer.from("7z\xbc\xaf", "latin1"),
  "Eva/a.ts": WORTH[7.5],
  [`${ODD_NAME}/a.ts`]: "// TWO CHEAT",
});
const rubric = fileWith('{ "weights": { "first.word": 3 } }');
let run;
beforeAll(async () => {
  run = await batch(download, { args: ["--rubric", rubric, "--seed", "5"] });
});

test("grades.csv has each group's points, the grade before the gate, and an empty grade for a problem", () => {
  expect(run.status).toBe(0);
  expect(run.row("Carlos")).toMatchObject({ grade: "0", before_gate: "10", first: "7.5", second: "2.5" });
  expect(run.row("Dora")).toMatchObject({ grade: "", computed: "", problem: expect.stringMatching(/7z archive/) });
});

test("a name stays text in the sheet and on the terminal", () => {
  expect(run.read("grades.csv")).toContain(`"'=1+1;<img src=x onerror=alert(1)>\\x1b[2J"`);
  expect(run.stdout).toContain("\\x1b[2J");
  expect(run.stdout + run.stderr).not.toContain("\x1b");
});

test("--excel writes a BOM, semicolons and decimal commas", async () => {
  const { read } = await batch(download, { args: ["--excel", "--locale", "es"] });
  expect(read("grades.csv")).toMatch(/^\uFEFFestudiante;id;nota;/);
  expect(read("grades.csv")).toContain("\r\nÁngel Muñoz;;7,5;7,5;7,5;");
});

test("results.json fits its schema, and holds what an appeal needs to get the same report", async () => {
  const results = validate(JSON.parse(run.read("results.json")), join(ROOT, "schemas/results.schema.json"), "results");
  const settings = ["--seed", `${results.seed}`, "--rubric", fileWith(JSON.stringify(results.rubric))];
  const again = await pilasGrade(["check", join(download, "Eva"), "--lab", WORDS_LAB, "--format", "json", ...settings]);
  expect(results.submissions.find(({ name }) => name === "Eva").report).toEqual(JSON.parse(again.stdout));
});

test("progress is a bar on a terminal, and ten lines in a log", () => {
  const drawn = (isTTY) => {
    let output = "";
    const show = progressBar({ isTTY, write: (chunk) => (output += chunk) });
    for (let done = 0; done <= 200; done++) show(done, 200);
    return output;
  };
  expect(drawn(true)).toMatch(/^\r░+ 0\/200.*\r█+ 200\/200\n$/s);
  expect(drawn(false).trim().split("\n")).toHaveLength(10);
});

describe.skipIf(!CHROMIUM)("index.html", () => {
  const names = (page) => page.locator("#students tbody tr:visible th").allTextContents();

  test("shows the distribution, the checks failed most and who needs a look, offline", async () => {
    const { page, problems } = await openPage(join(run.out, "index.html"));
    expect((await page.locator("#distribution .number").allTextContents()).join("")).toBe("1020000002");
    expect(await page.locator("#most-failed tr").last().textContent()).toBe("Meets first.word first.word1");
    expect(await page.locator("#review a").allTextContents()).toEqual([
      expect.stringContaining("<img"),
      "Carlos",
      "Dora",
    ]);
    expect(problems).toEqual([]);
  });

  test("sorts, searches without accents, links to each report, and is as it was on coming back", async () => {
    const { page, problems } = await openPage(join(run.out, "index.html"));
    const byGrade = page.getByRole("button", { name: "Grade" });
    await byGrade.click();
    expect((await names(page))[0]).toBe("Dora");
    await byGrade.click();
    expect((await names(page)).slice(0, 3)).toEqual(["Bea", "Ángel Muñoz", "Eva"]);
    await page.getByRole("searchbox").fill("munoz angel");
    expect(await names(page)).toEqual(["Ángel Muñoz"]);
    await page.getByRole("link", { name: "Ángel Muñoz" }).click();
    expect(await page.locator(".grade").textContent()).toContain("7.5 / 10");
    await page.goBack();
    expect(await names(page)).toEqual(["Ángel Muñoz"]);
    await page.getByRole("searchbox").fill("review");
    expect(await names(page)).toEqual([expect.stringContaining("<img"), "Carlos", "Dora"]);
    expect(problems).toEqual([]);
  });
});
