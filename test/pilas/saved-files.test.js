import { join } from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readSubmission } from "../../dist/src/submission/read-submission.js";
import { ROOT, temporaryFolder } from "../support/cli.js";
import { makeZip } from "../support/zip.js";
import { explained, grade, textsOf } from "./grading.js";

// A faulty submission, so that lines and messages are compared as well as the grade.
const clean = textsOf(await readSubmission(join(ROOT, "fixtures/pilas/example")));

const each = (change) => Object.fromEntries(Object.entries(clean).map(([path, text]) => change(path, text)));
const saved = (encode) => each((path, text) => [path, encode(text)]);
const named = (rename) => each((path, text) => [rename(path), text]);
const zipped = (files) => join(temporaryFolder({ "entrega.zip": makeZip(files) }), "entrega.zip");

async function verdictOn(path) {
  const report = await grade(await readSubmission(path));
  const failures = explained(report).map(({ id, message, location }) => [id, message, location.line]);
  return { score: report.score, review: report.review, failures };
}

const expected = await verdictOn(temporaryFolder(clean));

test.each([
  ["CRLF and a BOM", saved((text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["CR alone", saved((text) => text.replaceAll("\n", "\r"))],
  ["Windows-1252, with an accent in a name", saved((text) => iconv.encode(text.replaceAll("cabe", "cupó"), "cp1252"))],
  ["UTF-16", saved((text) => iconv.encode(text, "utf16"))],
  ["no-break spaces", saved((text) => text.replaceAll("  ", "\u00a0\u00a0"))],
  ["names in capitals", named((path) => path.toUpperCase())],
  ["spaces and accents in names", named((path) => `Práctica 3/${path.replace("-", " ").replace("tetris", "Tétris")}`)],
  ["names that a browser has numbered", named((path) => path.replace(".ts", " (1).ts"))],
  ["imports that end in .js", saved((text) => text.replace(/from "(.*)"/g, 'from "$1.js"'))],
  ["imports that end in .ts", saved((text) => text.replace(/from "(.*)"/g, 'from "$1.ts"'))],
  [".js files", named((path) => path.replace(".ts", ".js"))],
  ["node_modules", { ...clean, "node_modules/tetris/tetris.ts": "PintaVacio(", "package.json": "{}" }],
])("files saved with %s grade like clean ones", async (_, files) => {
  expect(await verdictOn(temporaryFolder(files))).toEqual(expected);
});

test("a zip from a Mac, with a wrapper folder, grades like the folder", async () => {
  const forks = each((path) => [`__MACOSX/entrega/._${path}`, "\0\x05\x16\x07"]);
  const files = { ...named((path) => `entrega/${path}`), ...forks, "entrega/.DS_Store": "\0" };
  expect(await verdictOn(zipped(files))).toEqual(expected);
});
