import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { saves } from "../../src/cli/saves.ts";
import { temporaryFolder } from "../support/cli.js";

const textOf = ({ files }) => files.map(({ bytes }) => Buffer.from(bytes).toString()).join("|");

/** Takes one step of a save before each look at the folder. Gives what was yielded. */
async function saveIn(steps) {
  const folder = temporaryFolder({ "a.ts": "old", "b.ts": "other" });
  const goOn = () => {
    const step = steps.shift();
    if (step === null) rmSync(join(folder, "a.ts"));
    else if (step !== undefined) writeFileSync(join(folder, "a.ts"), step);
    return true;
  };
  const readings = saves(folder, { goOn });
  await readings.next();
  const { value } = await readings.next();
  return textOf(value);
}

test.each([
  ["at once", ["new"]],
  ["by emptying the file first", ["", "new"]],
  ["in parts", ["n", "ne", "new"]],
  ["by moving the file aside first", [null, "new"]],
])("a save made %s is yielded once, whole", async (_, steps) => {
  expect(await saveIn(steps)).toBe("new|other");
});
