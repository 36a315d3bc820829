// A student's report must not depend on what a hidden case holds: two that fail alike give the same report.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { modelTrace as tetrisTrace } from "../../grader/pilas/games/fixtures.ts";
import { parseMove } from "../../grader/pilas/model/script.ts";
import { modelTrace as lifeTrace } from "../../grader/vida/games.ts";
import { BUILT_IN_LABS } from "../../src/cli/built-in-labs.ts";
import { markHidden } from "../../src/grading/hiding.ts";
import { FORMATS, renderReport } from "../../src/reports/render.ts";
import { grader, reference, submissionOf, textsOf } from "../pilas/grading.js";
import { ROOT, temporaryFolder } from "../support/cli.js";

const title = { es: "Secreta", en: "Secret" };

function grade(lab, files, hidden, settings = {}) {
  const rubric = join(temporaryFolder({ "rubric.json": JSON.stringify({ hidden }) }), "rubric.json");
  return grader.grade(submissionOf(files), { labs: [BUILT_IN_LABS[lab]], locale: "en", seed: 5, ...settings }, rubric);
}

function edited(source, edits) {
  for (const [from] of edits) expect(source).toContain(from);
  return edits.reduce((code, [from, to]) => code.replace(from, to), source);
}

async function expectNoTrace(lab, files, id, games) {
  const reports = [];
  for (const game of games) {
    const fixtures = temporaryFolder({ "secreta.json": JSON.stringify({ schemaVersion: 1, title, ...game }) });
    reports.push(await grade(lab, files, [id], { fixtures }));
  }
  const [first, second] = reports;
  expect(first.checks.find((check) => check.id === id).status).toBe("fail");
  expect(first).not.toEqual(second);
  for (const format of FORMATS) expect(renderReport(format, first)).toBe(renderReport(format, second));
  return first;
}

const tetris = (edits) => ({ ...textsOf(reference), "tetris.ts": edited(textsOf(reference)["tetris.ts"], edits) });
const TELLS_ALL = [
  "const columna = preguntarColumna();",
  'const columna = preguntarColumna(); Escribir("Cae " + pieza + " en " + columna);',
];

describe("a hidden game of Tetris", () => {
  const NO_MATCH_ON_THE_RIGHT = ["!VACIA_PILA(pila) &&", "columna <= 6 && !VACIA_PILA(pila) &&"];
  const OWN_KEYS = [
    'if (preguntarSiONo("¿Invertir la pieza?"))',
    'let way = ""; while (way !== "A" && way !== "B") { Escribir("Sentido:"); way = Leer().toUpperCase(); } if (way === "B")',
  ];
  const CRASHES = [
    "Anular(columna);",
    'if (columna > 6) throw new Error(caracter + " en " + columna); Anular(columna);',
  ];
  const games = [
    ["OIH N 3", "XHO N 8", "OXI N 8"],
    ["I#X N 4", "H#I N 7", "IOH N 7"],
  ].map((moves) => ({ moves, trace: tetrisTrace({ moves: moves.map(parseMove) }) }));

  it.each([
    ["misses a match", [NO_MATCH_ON_THE_RIGHT, TELLS_ALL], false],
    ["crashes, and names the move", [CRASHES], false],
    ["is played with guessed keys", [NO_MATCH_ON_THE_RIGHT, OWN_KEYS, TELLS_ALL], true],
  ])("leaves no trace for a program that %s", async (_, edits, isGuessed) => {
    const { review, checks } = await expectNoTrace("pilas", tetris(edits), "juego.secreta", games);
    expect(review.join().includes("had to guess")).toBe(isGuessed);
    expect(checks.filter(({ hidden }) => hidden).map(({ id }) => id)).toEqual(["juego.secreta"]);
  });

  it("is not shown through what the program printed while another check was watched", async () => {
    const ERASES = [
      "partida.puntos += 1;",
      "partida.puntos += 1; if (Pintar(caracter, 9 - columna)) Anular(9 - columna);",
    ];
    const report = await grade("pilas", tetris([TELLS_ALL, ERASES]), ["juego.azar-3"], { only: "juego.llamadas" });
    expect(renderReport("json", report, { audience: "instructor" })).toMatch(/Cae \S{3} en \d/);
    for (const format of FORMATS) expect(renderReport(format, report)).not.toMatch(/Cae \S{3} en \d/);
  });
});

it("a hidden world of Life leaves no trace", async () => {
  const source = readFileSync(join(ROOT, "reference/vida/typescript/vida.ts"), "utf8");
  const skipsARow = source.replace(/PintaCelula\(([^,()]+),/, "if ($1 !== 3) PintaCelula($1,");
  const worlds = [
    ["00000", "01100", "01100", "00000", "00000"],
    ["000000", "000000", "000110", "000110", "000000", "000000"],
  ].map((world) => ({ world, turns: 1, trace: lifeTrace({ world, turns: 1 }) }));
  await expectNoTrace("vida", { "vida.ts": skipsARow }, "reglas.secreta", worlds);
});

it("a type's failure is hidden in every check that it is passed on to", async () => {
  const files = textsOf(reference);
  files["pila-vector.ts"] = edited(files["pila-vector.ts"], [["p.altura += 1", "p.altura += 2"]]);
  const open = await grade("pilas", files, [], { only: "vector" });
  const { id, message } = open.checks.find(({ status }) => status === "fail");
  expect(open.checks.filter((check) => check.message === message).length).toBeGreaterThan(1);
  const { checks } = JSON.parse(renderReport("json", await grade("pilas", files, [id], { only: "vector" })));
  expect(checks.filter((check) => check.message === message)).toEqual([]);
});

it("a replay that names no check is hidden as soon as any check is", () => {
  const result = { id: "a.open", evidence: [{ kind: "replay" }, { kind: "diff" }] };
  const marks = (found, hidden) => markHidden(found, { hidden }).evidence.map((item) => item.hidden === true);
  expect(marks(result, ["a.other"])).toEqual([true, true]);
  expect(marks(result, [])).toEqual([false, false]);
  expect(marks({ ...result, borrows: ["a.open"] }, ["a.other"])).toEqual([false, false]);
});
