// What a course would otherwise do: the grader's scenarios as one vitest file, copied beside each submission.
import { readFileSync } from "node:fs";
import { expect, it, vi } from "vitest";

const { sequences, games, pieces } = JSON.parse(readFileSync(process.env.SCENARIOS, "utf8"));
const VALUES = ["H", "O", "X", "I", "#"];
const OUT_OF_ANSWERS = new Error("out of answers");

it.each(sequences)("$unit: $name", async ({ unit, expectations }) => {
  const operations = await import(`./pila-${unit}.ts`);
  const stacks = [];
  const results = expectations.map(({ operation: { kind, stack, value } }) => {
    if (kind === "CREAR_PILA") stacks[stack] = operations.CREAR_PILA();
    const result = kind === "CREAR_PILA" ? undefined : operations[kind](stacks[stack], VALUES[value]);
    return result === undefined ? undefined : String(kind === "CIMA_PILA" ? VALUES.indexOf(result) : result);
  });
  expect(results).toEqual(expectations.map(({ result }) => result));
});

it("generates valid pieces", async () => {
  const { GENERAR_PIEZA } = await import("./uni-pieza.ts");
  const drawn = Array.from({ length: pieces }, GENERAR_PIEZA);
  expect(drawn.filter((piece) => !/^(?!.*(.)\1)[HOXI#]{3}$/.test(piece))).toEqual([]);
  expect(new Set(drawn).size).toBeGreaterThan(50);
});

it.each(games)("plays $name on $unit", async ({ unit, dealt, trace }) => {
  const calls = [];
  const heights = new Map();
  const answers = trace.filter((line) => line.startsWith("Leer "));
  const queue = [...dealt];
  const record = (...words) => calls.push(words.join(" "));
  const change = (column, by) => heights.set(column, (heights.get(column) ?? 0) + by).get(column);
  vi.resetModules();
  vi.doMock("./uni-pila.ts", () => import(`./pila-${unit}.ts`));
  vi.doMock("./uni-pieza.ts", () => ({ GENERAR_PIEZA: () => queue.shift() ?? "HOX" }));
  vi.doMock("./uni-ver.ts", () => ({
    PintaVacio: () => record("PintaVacio") && heights.clear(),
    PintaPieza: (...args) => record("PintaPieza", ...args),
    Pintar: (character, column) => record("Pintar", character, column) && change(column, 1) <= 15,
    Anular: (column) => record("Anular", column) && change(column, -1) >= 0,
  }));
  vi.doMock("./uni-consola.ts", () => ({
    Escribir() {},
    Leer() {
      if (answers.length === 0) throw OUT_OF_ANSWERS;
      record(answers[0]);
      return answers.shift().slice("Leer ".length);
    },
  }));
  await import("./tetris.ts").catch((error) => expect(error).toBe(OUT_OF_ANSWERS));
  expect(calls.slice(0, trace.length)).toEqual(trace);
});
