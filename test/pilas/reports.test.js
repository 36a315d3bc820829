import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readSubmission } from "../../dist/src/submission/read-submission.js";
import { ROOT } from "../support/cli.js";
import { checkOf, explained, grade, labelled, labels, reference, submissionOf, textsOf } from "./grading.js";

const example = await readSubmission(join(ROOT, "fixtures/pilas/example"));
const explainedIds = (report) => explained(report).map(({ id }) => id);

test("the bundled example shows one fault of a stack and one of the game", async () => {
  expect(explainedIds(await grade(example))).toEqual(["puntero.orden", "juego.dos-parejas"]);
});

test("every check that TypeScript can fail is failed by a labelled submission", async () => {
  const covered = labels.flatMap(({ fails = [], notes = [] }) => [...fails, ...notes]);
  const ids = (await grade(reference)).checks.map(({ id }) => id).filter((id) => !id.startsWith("estilo."));
  expect(ids.filter((id) => !covered.includes(id))).toEqual(["puntero.memoria", "pieza.randomize"]);
});

test("a diff shows the mistake, and not the calls that the handout leaves free", async () => {
  const files = textsOf(labelled("a match drawn as Pintar, Anular, Anular"));
  files["tetris.ts"] = files["tetris.ts"]
    .replace("  for (const caracter", "  mostrar(pieza, partida.puntos);\n$&")
    .replace("    ELIMINAR_PILA(pila);\n", "");
  const only = "juego.dos-parejas";
  const { lines } = checkOf(await grade(submissionOf(files), { only }), only).evidence.find(
    ({ kind }) => kind === "diff",
  );
  expect(lines.filter((line) => !line.startsWith(" "))).toEqual(["- Anular 4", "+ Pintar O 4"]);
});

describe("one cause is explained once", () => {
  test.each([
    ["VACIA_PILA the wrong way round", "vector.vacia"],
    ["two operations that call each other for ever", "vector.vacia"],
    ["the inverted piece is not shown", "juego.inversion"],
    ["the game never ends", "juego.desborde-1"],
    ["a height that matches do not lower", "juego.desborde-2"],
  ])("%s", async (name, id) => {
    expect(explainedIds(await grade(labelled(name)))).toEqual([id]);
  });

  test("two faults of one game are both explained", async () => {
    const files = textsOf(labelled("the game never ends"));
    files["tetris.ts"] = files["tetris.ts"].replace("puntos += 1", "puntos += 2");
    expect(explainedIds(await grade(submissionOf(files)))).toEqual(["juego.una-pareja", "juego.desborde-1"]);
  });
});

describe("a report depends only on the submission and the seed", () => {
  test.each(["its own pieces, and at most two matches", "an endless loop in a pop"])("%s", async (name) => {
    const first = await grade(labelled(name));
    await grade(example);
    expect(await grade(labelled(name))).toEqual(first);
  });

  test("another seed plays other games, to the same grade", async () => {
    const [one, other] = await Promise.all([1, 2].map((seed) => grade(labelled("no matches"), { seed })));
    expect(other.score).toBe(one.score);
    const moments = ({ checks }) =>
      checks.filter(({ id }) => id.startsWith("juego.azar")).map(({ message }) => message);
    expect(moments(other)).not.toEqual(moments(one));
  });

  test("the language of the report changes no status", async () => {
    const [english, spanish] = await Promise.all(["en", "es"].map((locale) => grade(example, { locale })));
    expect(spanish.checks.map(({ status }) => status)).toEqual(english.checks.map(({ status }) => status));
    expect(explained(spanish).map(({ hint }) => hint)).toEqual([
      expect.stringContaining("Al quitar la cima"),
      expect.stringContaining("nueva cima"),
    ]);
  });
});

describe("a check that is run alone has the status that it has among the others", () => {
  test.each([
    ["a push that drops the old top", ["puntero.orden", "puntero.capacidad", "puntero.memoria", "puntero.juego"]],
    ["its own pieces, a pause after each move and no second game", ["pieza.variedad", "juego.azar-3"]],
    ["a pop by writing a field", ["juego.cascada", "puntero.juego", "abstraccion.operaciones", "abstraccion.pozo"]],
    ["a game that knows the fixtures' matches by heart", ["juego.cascada", "juego.llamadas", "vector.juego"]],
  ])("%s", async (name, ids) => {
    const whole = await grade(labelled(name));
    for (const only of ids) {
      const { status, points } = checkOf(whole, only);
      expect((await grade(labelled(name), { only })).checks).toMatchObject([{ id: only, status, points }]);
    }
  });
});

describe("a stack's failure is shown as its shortest sequence", () => {
  const callsOf = ({ evidence }) => evidence[0].lines.map((line) => /([A-Z]+)_PILA/.exec(line)[1]).join(" ");

  test.each([
    ["VACIA_PILA the wrong way round", "vector.vacia", "CREAR VACIA"],
    ["a push that drops the old top", "puntero.azar", "CREAR INSERTAR INSERTAR ELIMINAR (CIMA|VACIA)"],
    ["a queue", "vector.azar", "CREAR INSERTAR INSERTAR ELIMINAR CIMA"],
    ["an array of 14", "vector.capacidad", "CREAR( INSERTAR){15}"],
  ])("%s", async (name, only, calls) => {
    expect(callsOf(checkOf(await grade(labelled(name), { only }), only))).toMatch(new RegExp(`^${calls}$`));
  });
});
