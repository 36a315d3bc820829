import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pilasGrade, temporaryFolder } from "../support/cli.js";
import { labelled, REFERENCE_FOLDER, reference, textsOf } from "./grading.js";

/** The folder of a labelled submission whose every piece is HOX. */
function folderOf(name, others = {}) {
  const generator = 'export const GENERAR_PIEZA = () => "HOX";';
  return temporaryFolder({ ...textsOf(labelled(name)), "uni-pieza.ts": generator, ...others });
}

test("piped answers play a game in plain text, and --trace keeps its drawing calls", async () => {
  const trace = join(temporaryFolder(), "game.trace");
  const input = "N\r\n3\r\ns\r\n9\r\n3\r\n";
  const { status, stdout } = await pilasGrade(["play", folderOf("Pausa everywhere"), "--trace", trace], { input });
  expect(status).toBe(0);
  expect(stdout).toContain("| . . H . . . . . |");
  expect(stdout).toContain("3 pt");
  expect(stdout).not.toContain("\x1b");
  expect(readFileSync(trace, "utf8").split("\n")).toEqual([
    ...["PintaVacio", "PintaPieza H O X 0", "Pintar H 3", "Pintar O 3", "Pintar X 3"],
    ...["PintaPieza H O X 0", "PintaPieza X O H 0", "Anular 3", "Anular 3", "Anular 3", "PintaPieza H O X 3", ""],
  ]);
});

test("--stack chooses the unit, and a fault in it is told with its line", async () => {
  const linked = textsOf(reference)["pila-puntero.ts"].replace("p.cima.debajo;", "p.nodo.debajo;");
  const folder = folderOf("no second game", { "pila-puntero.ts": linked });
  const play = (stack) => pilasGrade(["play", folder, "--stack", stack], { input: "N\n1\nN\n2\nS\n1\n" });
  expect(await play("vector")).toMatchObject({ status: 0, stderr: "" });
  expect(await play("puntero")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^pila-puntero\.ts:29: The program crashed/),
  });
});

test("an unknown stack is refused in one sentence", async () => {
  const { status, stderr } = await pilasGrade(["play", REFERENCE_FOLDER, "--stack", "cola"]);
  expect(status).toBe(2);
  expect(stderr).toContain('--stack must be vector or puntero, not "cola".');
});

test("the same seed deals the same pieces, and another seed others", async () => {
  const play = (seed) => pilasGrade(["play", REFERENCE_FOLDER, "--seed", seed], { input: "N\n1\nN\n2\n" });
  const [first, again, other] = await Promise.all(["1", "1", "2"].map(play));
  expect(again.stdout).toBe(first.stdout);
  expect(other.stdout).not.toBe(first.stdout);
});
