import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../support/cli.js";
import { filesOf, judge, placesOf } from "./judge.js";

const onLinux = test.runIf(process.platform === "linux");
const reference = filesOf("reference/pilas/typescript");
const ownFiles = { ...reference, "uni-ver.ts": undefined, "uni-consola.ts": undefined, "uni-pila.ts": undefined };

async function errors(files, locale) {
  const [check] = await judge(files, "estilo.tipos", { locale });
  expect(check.status).not.toBe("skip");
  return placesOf(check).map(({ location, message }) => `${location.file}:${location.line} ${message}`);
}

test("an error is given at its line, in either language", async () => {
  const files = { "mi juego/juego.ts": '// ñ\nconst n: number = "tres";\nMath.abs(1, 2);' };
  expect(await errors(files, "en")).toEqual([
    "mi juego/juego.ts:2 Type 'string' is not assignable to type 'number' (TS2322).",
    "mi juego/juego.ts:3 Expected 1 arguments, but got 2 (TS2554).",
  ]);
  expect(await errors(files, "es")).toEqual([
    "mi juego/juego.ts:2 Un valor de tipo «string» no puede ir donde se espera «number» (TS2322).",
    "mi juego/juego.ts:3 La llamada lleva 2 argumentos, y la función espera 1 (TS2554).",
  ]);
});

test("an uncommon error gets a Spanish sentence with its code", async () => {
  expect(await errors({ "juego.ts": "for (const a of 3) {}" }, "es")).toEqual([
    "juego.ts:1 TypeScript encuentra aquí un error de tipos (TS2488).",
  ]);
});

test("the supplied units give their types when they are not handed in", async () => {
  expect(await errors(ownFiles)).toEqual([]);
  const game = `${reference["tetris.ts"]}Pintar(1, 1);\nEscribir(1);\nINSERTAR_PILA(CREAR_PILA(), 1);`;
  expect(await errors({ ...ownFiles, "tetris.ts": game })).toEqual(Array(3).fill(expect.stringContaining("TS2345")));
});

test.each(["./TIPOS", "./tipos.js", "./tipos.ts", "../lib/Tipos"])("%s resolves as it does in a run", async (name) => {
  const files = {
    "tipos.ts": "export type N = number;",
    "juego.ts": `import type { N } from "${name}";\nconst n: N = "";`,
  };
  expect(await errors(files)).toEqual([expect.stringMatching(/^juego.ts:2 .*TS2322/)]);
});

test("the template's options apply, not the student's", async () => {
  const files = { "juego.ts": "function f(a) {}", "tsconfig.json": '{ "compilerOptions": { "strict": false } }' };
  expect(await errors(files)).toEqual([expect.stringContaining("TS7006")]);
});

test("the globals of a run are declared", async () => {
  const source = `const timer: number = setTimeout(() => console.log(structuredClone([1]).at(-1)), 5);
    clearTimeout(timer); queueMicrotask(() => process.stdout.write(String(performance.now())));
    await new Promise((resolve) => setTimeout(resolve, 1));
    function f(a?: string): string { if (a) return a; process.exit(0); }
    const name = crypto.getRandomValues(new Uint32Array(1))[0];`;
  expect(await errors({ "juego.ts": source })).toEqual([]);
});

test("JavaScript is not checked, and makes no errors in what imports it", async () => {
  const files = {
    "pila-vector.js": "export function f(a) { return a.b.c(); } f(1, 2);",
    "uni-pila.ts": 'export * from "./pila-vector";',
    "juego.ts": 'import { f } from "./uni-pila";\nf(1).map((n) => n);',
  };
  expect(await errors(files)).toEqual([]);
});

test("no file of the machine is read", async () => {
  const folder = temporaryFolder({ "a.d.ts": "declare const hidden: 'secret';", "b.ts": "export type T = 'secret';" });
  const files = {
    "uno.ts": `/// <reference path=${JSON.stringify(join(folder, "a.d.ts"))} />\nconst a: 1 = hidden;`,
    "dos.ts": `import type { T } from ${JSON.stringify(join(folder, "b"))};\nconst b: T = 1;`,
    "tres.ts": `/// <reference types=${JSON.stringify(join(folder, "a"))} />\n/// <reference lib="dom" />\nlet c;`,
    "tsconfig.json": JSON.stringify({ files: [join(folder, "a.d.ts")] }),
  };
  expect(await errors(files)).toEqual(["uno.ts:2 Cannot find name 'hidden' (TS2304)."]);
});

test("one submission's globals do not reach the next", async () => {
  expect(await errors({ "juego.ts": "declare global { var mine: number; }\nmine = 1;" })).toEqual([]);
  expect(await errors({ "juego.ts": "mine = 1;" })).toEqual([expect.stringContaining("TS2304")]);
});

onLinux("types too costly to check get a note, and the next submission is checked", async () => {
  const digits = `\${D}`.repeat(4);
  const unions = Array.from({ length: 5000 }, (_, n) => `let a${n}: \`${n}-${digits}\`;`);
  const bomb = { "juego.ts": `type D = 0|1|2|3|4|5|6|7|8|9;\n${unions.join("\n")}` };
  const [[costly], next] = await Promise.all([judge(bomb, "estilo.tipos"), errors({ "juego.ts": "let a: 1 = 2;" })]);
  expect(costly).toMatchObject({ status: "note", message: "The types are too complex to check." });
  expect(next).toHaveLength(1);
  expect(await errors({ "juego.ts": "let a: 1 = 2;" })).toHaveLength(1);
});

onLinux("a compiler that dies is started again", async () => {
  await errors(reference);
  const servers = () =>
    readFileSync("/proc/thread-self/children", "latin1")
      .match(/\d+/g)
      .filter((pid) => readFileSync(`/proc/${pid}/comm`, "latin1") === "tsc\n");
  // One that an earlier test stopped may take a moment to go.
  await expect.poll(servers, { timeout: 20_000 }).toHaveLength(1);
  process.kill(Number(servers()[0]), "SIGKILL");
  expect(await errors({ "juego.ts": "let a: 1 = 2;" })).toHaveLength(1);
});
