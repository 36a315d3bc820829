import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { whyCannotRun } from "../../dist/src/languages/open-workspace.js";
import { pilasGrade, temporaryFolder } from "../support/cli.js";

const MENU = `import { Escribir, Leer } from "./uni-consola";
let saldo = 0;
for (let orden = ""; orden !== "f"; ) {
  Escribir("Orden:");
  orden = Leer();
  if (orden === "m") saldo += Number(Leer());
  if (orden === "v") Escribir(saldo > 5 ? "Mucho" : "Poco");
}`;
const labOf = (parts, files) =>
  temporaryFolder({ "lab.yaml": `schemaVersion: 1\nname: x\nparts:\n${parts}\n`, ...files });

it("verify warns of weak cases, each with its line, and still passes", async () => {
  const cwd = labOf('  f: { kind: functions }\n  m: { kind: program, inputs: ["v\\nf\\n", "m\\n1\\nv\\nv\\nf\\n"] }', {
    "reference/typescript/f.ts": "export const raro = (a: number, b: number): boolean => a * b === 1009;",
    "reference/typescript/m.ts": MENU.replace(
      'Escribir(saldo > 5 ? "Mucho" : "Poco")',
      'if (saldo > 5) Escribir("Mucho"); else Escribir("Poco")',
    ),
  });
  const { status, stdout } = await pilasGrade(["verify", "--lab", "."], { cwd });
  expect(stdout).toMatch(/lab.yaml:4: raro gives the same in \d+ of its \d+ cases/);
  expect(stdout).toContain('lab.yaml:5: no input makes it print "Mucho" (m.ts:7)');
  expect(status).toBe(0);
});

it("verify --mutants sets apart the changes to a refusal", async () => {
  const cwd = labOf("  f: { kind: functions }", {
    "reference/typescript/f.ts":
      'export function f(n: number): number {\n  if (n === 3) throw new Error("no");\n  return n;\n}',
  });
  const { stdout } = await pilasGrade(["verify", "--lab", ".", "--mutants"], { cwd });
  expect(stdout).toContain("touch only a refusal or a prompt, which are never graded: f.ts:2");
  expect(stdout).not.toContain("no check notices");
});

it("new goes through each option of a menu", async () => {
  const cwd = temporaryFolder({ "sol/m.ts": MENU });
  await pilasGrade(["new", "lab", "--from", "sol"], { cwd });
  const { inputs } = parse(readFileSync(join(cwd, "lab/lab.yaml"), "utf8")).parts.m;
  expect(inputs.filter((input) => /m\n\d\n(.|\n)*v\n/.test(input) && input.endsWith("f\n")).length).toBeGreaterThan(1);
});

it.skipIf(await whyCannotRun("pascal"))("new pairs files of different names", async () => {
  const cwd = temporaryFolder({
    "sol/numeros.ts": "export const elDoble = (n: number): number => 2 * n;",
    "sol/NUM.PAS":
      "unit Num; interface function El_Doble(n: Integer): Integer; implementation function El_Doble; begin El_Doble := 2 * n end; end.",
  });
  await pilasGrade(["new", "lab", "--from", "sol"], { cwd });
  expect(parse(readFileSync(join(cwd, "lab/lab.yaml"), "utf8")).parts.numeros.file).toEqual(["numeros", "NUM"]);
  expect((await pilasGrade(["check", "sol/NUM.PAS", "--lab", "lab"], { cwd })).status).toBe(0);
});
