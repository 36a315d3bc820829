import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { beforeAll, describe, expect, it } from "vitest";
import { renderReport } from "../../src/reports/render.ts";
import { CHROMIUM, openPage } from "../support/browser.js";
import { pilasGrade, ROOT, temporaryFolder } from "../support/cli.js";
import { readVpl, workflowCommands, xpath } from "./readers.js";
import { FORGERIES, sampleReport } from "./sample-report.js";

const REFERENCE = join(ROOT, "reference/pilas/typescript");

/** The reference with every piece dropped top first, and with a generator that throws forgeries. */
function faultySubmission() {
  const folder = temporaryFolder();
  cpSync(REFERENCE, folder, { recursive: true });
  const game = readFileSync(join(folder, "tetris.ts"), "utf8");
  writeFileSync(join(folder, "tetris.ts"), game.replace("of pieza)", "of [...pieza].reverse())"));
  const words = JSON.stringify(FORGERIES.toReversed().join(""));
  writeFileSync(
    join(folder, "uni-pieza.ts"),
    `export function GENERAR_PIEZA(): string {\n  throw new Error(${words});\n}\n`,
  );
  return folder;
}

/** The published schema, made to refuse unknown fields so that none goes undocumented. */
function problemsWithSchema(report) {
  const schema = JSON.parse(readFileSync(join(ROOT, "schemas/report.schema.json"), "utf8"), (_, value) =>
    value?.required ? { ...value, additionalProperties: false } : value,
  );
  const validate = new Ajv({ strict: true }).compile(schema);
  return validate(report) ? [] : validate.errors;
}

const grade = async (...args) => JSON.parse((await pilasGrade([...args, "--format", "json"])).stdout);
let faulty;
beforeAll(async () => {
  faulty = await grade(faultySubmission());
});

describe("the report's schema", () => {
  it("describes the reports of right, wrong, untouched, partial and hidden work", async () => {
    const rubric = join(temporaryFolder({ "rubric.json": '{ "hidden": ["juego"] }' }), "rubric.json");
    const untouched = await grade(join(ROOT, "student-template/pilas/typescript"), "--rubric", rubric);
    const reports = [await grade(REFERENCE, "--only", "pieza"), faulty, untouched, sampleReport()];
    expect(untouched.checks.some((check) => check.hidden)).toBe(true);
    expect(reports.flatMap(problemsWithSchema)).toEqual([]);
  });

  it("refuses a report without a grade, or of a newer version", () => {
    expect(problemsWithSchema({ ...faulty, score: undefined })).not.toEqual([]);
    expect(problemsWithSchema({ ...faulty, schemaVersion: 2 })).not.toEqual([]);
  });
});

describe("a real submission that throws forgeries", () => {
  it("gets one grade in every format", async () => {
    const render = (format) => renderReport(format, faulty);
    const line = `Grade: ${faulty.score} / 10`;
    expect(faulty.checks.some((check) => check.message.includes("Grade :=>> 10"))).toBe(true);
    expect(render("text").match(/^Grade.*/gm)).toEqual([line]);
    expect(readVpl(render("vpl")).grades).toEqual([String(faulty.score)]);
    expect(JSON.parse(render("gradescope")).score).toBe(faulty.score);
    expect(await xpath(render("junit"), "count(//testcase)")).toBe(String(faulty.checks.length + 1));
    const commands = workflowCommands(render("github")).filter((command) => !/^::(error|warning) /.test(command));
    expect(commands).toEqual([`::notice title=${faulty.labTitle}::${line}`]);
  });

  it.skipIf(!CHROMIUM)("gets a page whose two wells stay side by side on a phone", async () => {
    const folder = temporaryFolder({ "report.html": renderReport("html", faulty) });
    const { page, problems } = await openPage(join(folder, "report.html"), { viewport: { width: 360, height: 700 } });
    const wells = page.locator(".frame:visible:has(mark)").first().locator(".screens pre");
    const [expected, actual] = await Promise.all((await wells.all()).map((well) => well.boundingBox()));
    expect([actual.y, problems]).toEqual([expected.y, []]);
  });
});
