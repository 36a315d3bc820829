import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { kitLab } from "../kit/support.js";
import { CLI, temporaryFolder } from "../support/cli.js";
import { watching } from "./watching.js";

const times = (factor) => `export function veces(n: number): number { return ${factor} * n; }`;

it("--watch follows the lab and the rubric, with no save of the student's", async () => {
  const { folder } = kitLab("util: { kind: functions }", { "util.ts": times(2) });
  const cwd = temporaryFolder({ "work/util.ts": times(3), "rubric.json": "{}" });
  // The report lies in the lab's folder, where writing it must start no further round.
  const output = join(folder, "report.json");
  const args = [CLI, "check", "work", "--watch", "--lab", folder, "--rubric", "rubric.json", "--output", output];
  const nextRound = watching(process.execPath, args, { cwd });
  async function scoreAfter(path, content) {
    writeFileSync(join(cwd, "draft"), content);
    renameSync(join(cwd, "draft"), path);
    await nextRound();
    return JSON.parse(readFileSync(output, "utf8")).score;
  }

  expect(await nextRound()).not.toContain("Grade: 10");
  expect(await scoreAfter(join(folder, "reference/typescript/util.ts"), times(3))).toBe(10);
  expect(await scoreAfter(join(cwd, "rubric.json"), '{ "scale": 50 }')).toBe(50);
  expect(await scoreAfter(join(cwd, "work/util.ts"), times(2))).toBeLessThan(50);
});
