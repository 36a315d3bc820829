import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { pilasGrade, temporaryFolder } from "../support/cli.js";

const routine = (body) => `export function distinct(all: number[]): number[] {\n${body}\n}\n`;
const LOOP = `  const kept: number[] = [];
  for (let at = 0; at < all.length; at++) {
    const one = all[at];
    if (all.indexOf(one) === at) {
      kept.push(one);
    }
  }
  return kept;`;

it("places slips that only mend a routine together, from the right program that is most like it", async () => {
  const unlike = ["a", "b", "c", "d", "e"].map((name) => [
    `class/${name}/f.ts`,
    routine(`  const ${name} = new Set(all);\n  return Array.from(${name});`),
  ]);
  const cwd = temporaryFolder({
    "lab/lab.yaml":
      "schemaVersion: 1\nname: lab\nparts:\n  f: { kind: functions, functions: { distinct: { arguments: { all: { of: 1..4, length: 0..7 } } } } }\n",
    "lab/reference/typescript/f.ts": routine("  return [...new Set(all)];"),
    ...Object.fromEntries(unlike),
    "class/alike/f.ts": routine(LOOP),
    "class/wrong/f.ts": routine(
      LOOP.replace("all.indexOf(one) === at", "one > 0").replace("kept.push(one)", "kept.unshift(at + 9)"),
    ),
  });
  await pilasGrade(["batch", "class", "--lab", "lab", "--out", "out"], { cwd });
  const { submissions } = JSON.parse(readFileSync(join(cwd, "out/results.json"), "utf8"));
  const [first] = submissions.find(({ name }) => name === "wrong").report.suspects;
  expect(first).toMatchObject({ kind: "several-slips", certainty: "likely", line: 5, endLine: 6 });
});
