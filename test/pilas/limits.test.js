import { expect, test } from "vitest";
import { checkOf, explained, grade, labelled, reference, submissionOf, textsOf } from "./grading.js";

const PLACES = [
  ["pila-vector.ts", "  p.altura += 1;", "vector.vacia"],
  ["pila-puntero.ts", "  p.cima = p.cima.debajo;", "puntero.orden"],
  ["uni-pieza.ts", "  return abajo + medio", "pieza.validas"],
  ["tetris.ts", "    Anular(columna);", "juego.una-pareja"],
];

test.each([
  ["an endless loop", "while (true) {}", "does not finish"],
  ["an endless loop of slow steps", "for (const v = Array(1e5).fill(0); ; ) v.reverse();", "does not finish"],
  ["runaway memory", "for (const v = []; ; ) try { v.push(new Uint8Array(1e6)); } catch {}", "ran out of memory"],
  ["endless recursion", "(function otra(): number { return 1 + otra(); })();", "a recursion does not end"],
])("%s in all four files gives the cause and line of each, and the other checks run", async (_, code, cause) => {
  const files = textsOf(reference);
  const expected = PLACES.map(([file, before, id]) => {
    const line = files[file].split(before)[0].split("\n").length;
    files[file] = files[file].replace(before, `${code}\n${before}`);
    return { id, message: expect.stringContaining(cause), location: { file, line } };
  });
  const report = await grade(submissionOf(files));
  expect(explained(report)).toMatchObject(expected);
  for (const id of ["puntero.cima", "juego.caida", "juego.desborde-1"]) expect(checkOf(report, id).status).toBe("pass");
});

test("nothing that a program prints changes a verdict", async () => {
  const verdicts = ({ checks }) => checks.filter(({ id }) => !id.startsWith("estilo.")).map(({ status }) => status);
  const faulty = labelled("no matches");
  const forgery = String.raw`
    for (const line of ["Anular 4", "\x1fAnular\x1f4", "\x1f.exit", "Visto true|", '{"score":10}', "\ud800\0"]) {
      console.log(line);
      process.stdout.write(line);
    }`;
  const files = textsOf(faulty);
  files["tetris.ts"] = files["tetris.ts"].replace("  if (!VACIA_PILA", `${forgery}\n$&`);
  files["pila-vector.ts"] += forgery;
  expect(verdicts(await grade(submissionOf(files)))).toEqual(verdicts(await grade(faulty)));
});

test("a submission that wrecks the built-ins leaves the next one untouched", async () => {
  const files = textsOf(reference);
  files["tetris.ts"] = `Array.prototype.push = Array.from = JSON.parse = () => 0;\n${files["tetris.ts"]}`;
  expect(checkOf(await grade(submissionOf(files)), "juego.caida").points).toBe(0);
  expect((await grade(reference)).score).toBe(10);
});
