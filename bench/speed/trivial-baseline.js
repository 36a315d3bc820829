import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../dist/src/common/package.js";
import { timeCommand } from "./measure.js";

const TEST = `import { expect, test } from "vitest";
import { CREAR_PILA, VACIA_PILA } from "./pila-vector";
test("a new stack is empty", () => expect(VACIA_PILA(CREAR_PILA())).toBe(true));`;

/** The least that a test runner can cost: one test of one unit, in each of `folder`'s subfolders. */
export function prepareTrivialBaseline(folder, names) {
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"));
  for (const name of names) writeFileSync(join(folder, name, "one.spec.js"), TEST);
  const vitest = packagePath("node_modules/vitest/vitest.mjs");
  return (name) => timeCommand(process.execPath, [vitest, "run"], { cwd: join(folder, name) });
}
