import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "../support/cli.js";
import { filesOf, judge } from "./judge.js";

const reference = filesOf("reference/pilas/typescript");
const template = filesOf("student-template/pilas/typescript");
const statuses = async (files, lab) => [
  ...new Set((await judge(files, "estilo", { lab })).map(({ status }) => status)),
];

// The labs that are code. A lab file has no template to read: its starters are made from its table.
const solutions = ["pilas", "vida"].flatMap((lab) =>
  readdirSync(join(ROOT, "reference", lab)).map((language) => [lab, language]),
);

describe.each(solutions)("%s in %s", (name, language) => {
  const lab = join(ROOT, `dist/grader/${name}/lab.js`);

  test("the reference has no notes", async () => {
    expect(await statuses(filesOf(`reference/${name}/${language}`), lab)).toEqual(["pass"]);
  });

  test("the untouched template earns no style", async () => {
    expect(await statuses(filesOf(`student-template/${name}/${language}`), lab)).toEqual(["skip"]);
  });
});

test("a template with only a name and other line endings is still untouched", async () => {
  const signed = Object.entries(template).map(([path, source]) => [path, `// Ana\n${source}`.replaceAll("\n", "\r\n")]);
  expect(await statuses(Object.fromEntries(signed))).toEqual(["skip"]);
});

test("one finished unit earns no style while the game is unwritten", async () => {
  expect(await statuses({ ...template, "pila-vector.ts": reference["pila-vector.ts"] })).toEqual(["skip"]);
});

test.each(["let a = 1 2;", "function ("])(
  "a syntax error blocks every check, and its file is named: %s",
  async (code) => {
    const checks = await judge({ ...reference, "pila-puntero.ts": code });
    expect(checks.map(({ status }) => status)).toEqual(checks.map(() => "skip"));
    expect(checks[0].message).toContain("pila-puntero.ts");
  },
);

test("a broken draft or an unused starter beside a solution costs nothing", async () => {
  const files = { ...reference, "borrador.ts": "function (", "uni-pieza.ts": template["uni-pieza.ts"] };
  expect(await statuses(files)).toEqual(["pass"]);
});

test("syntax that the grader lacks is left to a person", async () => {
  const game = `${reference["tetris.ts"]}import defer * as later from "./uni-pieza";`;
  const [check] = await judge({ ...reference, "tetris.ts": game }, "juego.caida");
  expect(check.review).toContain("syntax that the grader lacks");
});

test("a trial program beside the game is not judged", async () => {
  expect(await statuses({ ...reference, "tetris (1).ts": "Math.abs(1, 2);" })).toEqual(["pass"]);
});

test("range errors are reported last", async () => {
  expect((await judge(reference)).at(-1).id).toBe("estilo.rangos");
});
