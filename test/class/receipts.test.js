import { expect, test } from "vitest";
import { batch, receipt, WORTH, zipWith } from "../support/batch.js";
import { makeZip } from "../support/zip.js";

const packed = (grade, ...claim) => makeZip({ "a.ts": WORTH[grade], "pilas-grade-receipt.json": receipt(...claim) });
const moodle = (handins) =>
  zipWith(
    Object.entries(handins).map(([name, content], id) => ({
      name: `${name}_${id}_assignsubmission_file/lab.zip`,
      content,
    })),
  );

test("a zip named after its group stands for its authors", async () => {
  const run = await batch(
    zipWith({ "G01.zip": packed(10, ["Ana Ruiz", "Luis Gil"], { group: "G01" }), "eva.zip": packed(0, ["Eva Paz"]) }),
  );
  expect(run.grades()).toEqual({ "Ana Ruiz": "10", "Luis Gil": "10", eva: "0" });
  expect(run.row("Luis Gil")).toMatchObject({ submission: "G01", group: "G01", by_receipt: "yes", review: "" });
});

test("a receipt neither raises nor lowers another student's own grade", async () => {
  const run = await batch(
    moodle({ "Ana Ruiz": packed(10, ["Ana Ruiz", "Luis Gil"]), "Luis Gil": packed(2.5, ["RUIZ, ANA"]) }),
  );
  expect(run.grades()).toEqual({ "Ana Ruiz": "10", "Luis Gil": "2.5" });
  expect(run.row("Ana Ruiz").review).toMatch(/Appears in 2 submissions/);
  expect(run.row("Luis Gil").review).toMatch(/Appears in 2 submissions.*does not name whoever handed it in/);
});

test("someone on two receipts with different grades gets neither", async () => {
  const run = await batch(
    moodle({ "Ana Ruiz": packed(10, ["Ana Ruiz", "Eva Paz"]), "Luis Gil": packed(0, ["Luis Gil", "Eva Paz"]) }),
  );
  expect(run.row("Eva Paz")).toMatchObject({ grade: "", problem: expect.stringMatching(/different grades/) });
  expect(run.status).toBe(0);
});

test("a name that fits two students credits neither", async () => {
  const run = await batch(
    moodle({ "Ana Ruiz": packed(10, ["Ana Ruiz", "Luis Gil"]), "Luis Gil Paz": "", "Luis Gil Sanz": "" }),
  );
  expect(run.grades()).toEqual({ "Ana Ruiz": "10", "Luis Gil Paz": "", "Luis Gil Sanz": "" });
  expect(run.row("Ana Ruiz").review).toMatch(/more than one student/);
});

test.each([
  ["is malformed", { authors: "Luis" }, /credits nobody/],
  ["is of a newer version", { schemaVersion: 2 }, /newer version/],
  ["lists other bytes", { files: [{ path: "a.ts", size: 1, sha256: "0".repeat(64) }] }, /a\.ts changed after/],
])("a receipt that %s is flagged and costs nothing", async (_title, fields, remark) => {
  const run = await batch(moodle({ "Ana Ruiz": packed(10, ["Ana Ruiz"], fields) }));
  expect(run.row("Ana Ruiz")).toMatchObject({ grade: "10", review: expect.stringMatching(remark) });
});

test("a zip named after both its authors credits each", async () => {
  const run = await batch(zipWith({ "Ana Ruiz y Luis Gil.zip": packed(10, ["Ana Ruiz", "Luis Gil"]) }));
  expect(run.grades()).toMatchObject({ "Ana Ruiz": "10", "Luis Gil": "10" });
});
